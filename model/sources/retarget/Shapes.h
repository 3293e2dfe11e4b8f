#pragma once

#include "model/animation/Geometry.h"

namespace marey::animation::retarget {

/// A row for each point.
using Points = Eigen::Matrix<float, Eigen::Dynamic, 3>;

/// The outermost vertices of a foot or a hand, skinned as its mesh is.
class Sole
{
public:
    /// A vertex, as what each of the shin, the foot and the toes adds to its place about the ankle, in their own axes.
    using Vertex = Eigen::Matrix<float, 1, 9>;
    /// The rotations of those three, in model space.
    using Turns = std::array<Quaternion, 3>;

    Sole() = default;
    /// Keeps those that can come lowest. A foot, which `rolls`, keeps more. There must be one.
    Sole(const std::vector<Vertex> &vertices, bool rolls);

    /// About the ankle.
    void place(const Turns &turns, Points &points) const;
    /// Round it at rest, about the ankle.
    const Eigen::AlignedBox3d &box() const { return m_box; }
    /// Whether the shin moves what it stands on.
    bool followsShin() const { return m_followsShin; }

private:
    Eigen::Matrix<float, Eigen::Dynamic, 9> m_vertices;
    Eigen::AlignedBox3d m_box;
    bool m_followsShin = false;
};

/// A convex shape round one bone's skin, in the bone's axes: the space behind planes in fifty fixed directions.
class Hull
{
public:
    /// There must be a point.
    Hull(int owner, const std::vector<Eigen::Vector3f> &points);

    /// How far these points, swollen by `radius`, must go along the unit vector `way` to be clear of it. So that it
    /// grows smoothly from zero, it falls short for points that are barely inside.
    double clearance(const Points &points, double radius, const Vector3 &way) const;
    /// How far it reaches from the bone's start along a unit vector.
    double reach(const Vector3 &way) const;

    int bone;
    /// A sphere round it.
    Vector3 centre;
    double size = 0;

private:
    Eigen::VectorXf m_offsets;
    Points m_corners;
};

} // namespace marey::animation::retarget
