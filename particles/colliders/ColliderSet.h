#pragma once

#include "particles/colliders/Response.h"

#include <vector>

namespace marey::plugin {
class SimulationHost;
}

namespace marey::particles {

/// The scene's collider nodes, bones and ground during one step. Once made, any thread may read it.
class ColliderSet
{
public:
    ColliderSet(plugin::SimulationHost &host, double from, double to);

    bool isEmpty() const { return m_colliders.empty(); }
    std::span<const Collider> colliders() const { return m_colliders; }

    /// Where a ball on its way from the step's start to its end ends up, and its velocity there, when it has bounced
    /// off or slid along all that is in its way.
    Motion<float> move(const Vec3f &from, const Vec3f &to, float radius, const Material &material) const;
    /// `to`, moved until the ball is inside nothing and on the side of each plane that `from` was on.
    Vec3f pushOut(const Vec3f &from, const Vec3f &to, float radius) const;

private:
    std::vector<Collider> m_colliders;
    float m_duration;
};

} // namespace marey::particles
