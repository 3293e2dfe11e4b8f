#pragma once

#include "model/animation/Geometry.h"

#include <memory>
#include <optional>

namespace marey::animation {

/// Triangles that can be walked on and bounced off, from either side. Any thread may use it.
class Ground
{
public:
    using Triangle = std::array<Vector3, 3>;

    struct Hit {
        /// Of the way, from 0 to 1.
        double fraction = 0;
        /// Of unit length, towards where the ball came from.
        Vector3 normal;
    };

    explicit Ground(std::vector<Triangle> triangles);

    const Eigen::AlignedBox3d &bounds() const { return m_nodes.front().box; }

    /// The height of the surface, above the place or below it, that is nearest to it of those with this much room over
    /// them.
    std::optional<double> floorAt(const Vector3 &place, double headroom) const;

    /// The first face that a ball runs into, or ends within `gap` of while it heads for it. It may overlap an edge.
    std::optional<Hit> sweep(const Vector3 &from, const Vector3 &to, double radius, double gap = 0) const;

private:
    /// Of a bounding volume hierarchy, depth first.
    struct Node {
        Eigen::AlignedBox3d box;
        /// Its own triangles, if it is a leaf.
        int first = 0;
        int count = 0;
        /// The node after its subtree.
        int next = 0;
    };

    void build(int first, int count);
    template <typename Test, typename Visit>
    void forEachNear(const Test &isNear, const Visit &visit) const;

    std::vector<Triangle> m_triangles;
    std::vector<Node> m_nodes;
};

/// A Ground as seen from the axes of a path, or of the character on it.
struct Terrain {
    explicit operator bool() const { return ground != nullptr; }

    /// As Ground::floorAt.
    std::optional<double> floorAt(const Vector3 &place, double headroom) const;

    /// The ground's height under each place of a journey. Where floors lie over each other it keeps to the one that it
    /// is on, and off the ground a place keeps its own.
    std::vector<double> levelsUnder(std::span<const Vector3> places, double headroom) const;

    bool operator==(const Terrain &other) const
    {
        return ground == other.ground && toWorld.matrix() == other.toWorld.matrix();
    }

    std::shared_ptr<const Ground> ground;
    kinematics::Transform toWorld = kinematics::Transform::Identity();
};

} // namespace marey::animation
