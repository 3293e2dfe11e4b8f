#pragma once

#include <marey/plugin/ParticleSystem.h>

namespace marey::plugin {

/// The meshes that are marked as ground, which never move. Marey's SimulationHost is also one of these, which a plugin
/// finds with dynamic_cast. Any thread may call it, also within parallelFor.
class GroundHost
{
public:
    struct Hit {
        /// Of the way, from 0 to 1.
        double fraction = 0;
        /// Of unit length, towards where the ball came from.
        Vec3 normal{};
    };

    virtual ~GroundHost() = default;

    /// The lowest and the highest corner of a box around it all. Unset if the scene has no ground.
    virtual std::optional<std::array<Vec3, 2>> groundBounds() const = 0;

    /// The first face that a ball runs into, or ends within `gap` of. With a gap below zero, it must go that much
    /// further in.
    virtual std::optional<Hit> sweepGround(const Vec3 &from, const Vec3 &to, double radius, double gap) const = 0;
};

} // namespace marey::plugin
