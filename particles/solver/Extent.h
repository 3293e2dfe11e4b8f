#pragma once

#include "particles/colliders/Sweep.h"

#include <limits>

namespace marey::particles {

/// A box round where some particles start a step, and the furthest that any of them reaches from its start.
template <typename F>
struct Extent {
    static constexpr float endless = std::numeric_limits<float>::infinity();

    Vec<F> lowest = splat<F>(Vec3f{endless, endless, endless});
    Vec<F> highest = -lowest;
    F reach{};

    MAREY_INLINE void include(const Vec<F> &start, F itsReach)
    {
        lowest = {lesser(start.x, lowest.x), lesser(start.y, lowest.y), lesser(start.z, lowest.z)};
        highest = {greater(start.x, highest.x), greater(start.y, highest.y), greater(start.z, highest.z)};
        reach = greater(itsReach, reach);
    }

    MAREY_INLINE Extent<float> overAllLanes() const
    {
        return {{-greatestLane(-lowest.x), -greatestLane(-lowest.y), -greatestLane(-lowest.z)},
                {greatestLane(highest.x), greatestLane(highest.y), greatestLane(highest.z)},
                greatestLane(reach)};
    }
};

/// More than rounding, solidRadius and touchingGap together can add to the reach of any of the particles.
MAREY_INLINE float marginOf(const Extent<float> &extent)
{
    const auto &[low, high, reach] = extent;
    return 16 * roundingAt(Vec3f{greater(-low.x, high.x), greater(-low.y, high.y), greater(-low.z, high.z)});
}

/// False only if none of the particles can touch the collider.
MAREY_INLINE bool mayMeet(const Extent<float> &extent, const Collider &collider)
{
    if (collider.moves)
        return true;
    const auto &[low, high, reach] = extent;
    const float distance = reach + marginOf(extent);
    if (collider.shape != Collider::Shape::Plane)
        return mayTouch(collider, low, high, distance);
    const Vec3f &normal = collider.pose.y;
    const auto heightOfCorner = [&](const Vec3f &along, const Vec3f &against) {
        const Vec3f corner{normal.x > 0 ? along.x : against.x, normal.y > 0 ? along.y : against.y,
                           normal.z > 0 ? along.z : against.z};
        return dot(corner - collider.pose.origin, normal);
    };
    return !(heightOfCorner(low, high) > distance || heightOfCorner(high, low) < -distance);
}

} // namespace marey::particles
