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
    /// There must be a point. A column goes on above and below, so it is left only sideways.
    Hull(int owner, const std::vector<Eigen::Vector3f> &points, bool isColumn);

    /// Whether a sphere may touch it.
    bool isNear(const Vector3 &point, double radius) const
    {
        return m_box.squaredExteriorDistance(point) <= radius * radius;
    }
    /// About the shortest move that takes these points, swollen by `radius`, clear of it. It has no part along
    /// `barred`, which is at most a unit long. Where ways out are about as short, it takes that which `leaning`, in
    /// metres, favours.
    Vector3 escape(const Points &points, double radius, const Vector3 &barred, const Vector3 &leaning) const;
    /// How far it reaches from the bone's start along a unit vector.
    double reach(const Vector3 &way) const;

    int bone;
    /// The radius of a sphere round it.
    double size = 0;

private:
    Eigen::VectorXf m_offsets;
    Points m_corners;
    Eigen::AlignedBox3d m_box;
    bool m_isColumn;
};

} // namespace marey::animation::retarget
