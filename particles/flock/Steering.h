#pragma once

#include "particles/flock/NeighborGrid.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

namespace marey::particles {

class ColliderSet;
class ForceSet;

/// A flock's settings during one step. The weights are near 1.
struct FlockRules {
    float separation = 0;
    float alignment = 0;
    float cohesion = 0;
    float wander = 0;
    float levelling = 0;
    float goalWeight = 0;
    float forceResponse = 0;
    /// Metres.
    float spacing = 1;
    float sight = 1;
    float range = 1;
    float bodyRadius = 0;
    float avoidDistance = 0;
    /// Metres a second; the least is no more than the greatest.
    float minSpeed = 0;
    float maxSpeed = 0;
    /// The greatest acceleration that a boid gives itself.
    float agility = 0;
    Vec3f home;
    std::optional<Vec3f> goal;
};

/// One step of a flock. Each boid's next state depends only on the flock as it was, so any thread may work out any
/// boid.
struct FlockStep {
    /// So many boids that lie side by side look at the same sample of a crowd.
    static constexpr std::size_t troop = 128;

    /// The first place of one troop in a flock of this size, and the end of its places.
    static auto placesOf(std::size_t troopNumber, std::size_t size)
    {
        return std::pair(troopNumber * troop, std::min(size, (troopNumber + 1) * troop));
    }

    /// Moves on those of one troop of the entries of `near`, each to the same place in `boids`.
    void advance(std::size_t troopNumber, std::span<Boid> boids) const;

    const FlockRules &rules;
    /// With the rules' spacing and sight as their radii.
    const NeighborGrid &near;
    const NeighborGrid &far;
    const ColliderSet &colliders;
    const ForceSet &forces;
    std::int64_t seed = 0;
    /// The number of steps before this one.
    std::uint32_t number = 0;
    float duration = 0;
};

} // namespace marey::particles
