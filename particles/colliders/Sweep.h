#pragma once

#include "particles/colliders/Nearest.h"

#include <bit>
#include <span>

namespace marey::particles {

/// Surfaces nearer than this, in metres, touch.
inline constexpr float touchingGap = 2e-6F;

/// A ball's straight way to the end of a step.
template <typename F>
struct Path {
    Vec<F> from;
    Vec<F> to;
    /// The seconds that it takes.
    F time{};
    F radius{};
};

template <typename F>
struct Hit {
    Mask<F> found{};
    /// Of the path, from 0 to 1.
    F fraction{};
    /// Away from the collider.
    Vec<F> normal;
    /// The surface's.
    Vec<F> velocity;
    /// Where nothing is found: the ball may still end up a little inside something.
    Mask<F> overlaps{};
};

/// How far rounding can put a point from where it should be.
template <typename F>
MAREY_INLINE F roundingAt(const Vec<F> &point)
{
    return (magnitude(point.x) + magnitude(point.y) + magnitude(point.z) + 2.0F) * 2.5e-7F;
}

/// Thick enough that rounding cannot put its centre on the far side of a plane.
template <typename F>
MAREY_INLINE F solidRadius(F radius, const Vec<F> &point)
{
    return greater(radius, roundingAt(point) * 8.0F);
}

/// The quickest test: false only where, for the next `time`, the collider stays more than `reach` from the point.
template <typename F>
MAREY_INLINE Mask<F> isWithinReach(const Collider &collider, Vec<F> point, F reach, F time)
{
    if (collider.moves) {
        const Vec<F> shift = carryingVelocity(collider, point) * time;
        point += shift;
        reach += length(shift);
    }
    if (collider.shape == Collider::Shape::Plane)
        return magnitude(dot(point - collider.pose.origin, collider.pose.y)) < reach;
    if (collider.shape == Collider::Shape::Sphere)
        return isWithin(point - collider.pose.origin, reach + collider.radius);
    const Vec<F> below = collider.lowest - point;
    const Vec<F> above = point - collider.highest;
    return greater(greater(below.x, above.x), greater(greater(below.y, above.y), greater(below.z, above.z))) < reach;
}

/// A quick test, false only where the ball is sure to miss. `from` is the path's start, carried.
template <typename F>
MAREY_INLINE Mask<F> mayTouch(const Collider &collider, const Vec<F> &from, const Vec<F> &to, F radius)
{
    if (collider.shape == Collider::Shape::Plane)
        return nearestOn(collider, to, from).distance - radius < touchingGap;
    const auto apart = [](F a, F b, float lowest, float highest) {
        return greater(lesser(a, b) - highest, lowest - greater(a, b));
    };
    const Vec3f &low = collider.lowest;
    const Vec3f &high = collider.highest;
    return greater(apart(from.x, to.x, low.x, high.x),
                   greater(apart(from.y, to.y, low.y, high.y), apart(from.z, to.z, low.z, high.z))) -
               radius <
           touchingGap;
}

template <typename F>
MAREY_INLINE void record(Hit<F> &hit, Mask<F> where, const Collider &collider, const Path<F> &path, F fraction,
                         const Vec<F> &normal)
{
    where = where && fraction < hit.fraction;
    Vec<F> velocity;
    if (collider.moves)
        velocity = carryingVelocity(collider, path.from + (path.to - path.from) * fraction) +
                   cross(collider.spin, normal * collider.radius);
    hit.found = hit.found || where;
    hit.fraction = where ? fraction : hit.fraction;
    hit.normal = select(where, normal, hit.normal);
    hit.velocity = select(where, velocity, hit.velocity);
}

/// The ground is the host's, and is asked lane by lane. `gap` is as for GroundHost::sweepGround.
template <typename F>
MAREY_OUTLINE Hit<F> hitOnGround(const Collider &collider, const Path<F> &path, Mask<F> open, F gap)
{
    using Lanes = std::array<float, laneCount<F>>;
    const auto lanesOf = [](const F &numbers) { return std::bit_cast<Lanes>(numbers); };
    const auto vectorAt = [&](const Vec<F> &vector, int lane) {
        return plugin::Vec3{lanesOf(vector.x)[lane], lanesOf(vector.y)[lane], lanesOf(vector.z)[lane]};
    };
    const Lanes isOpen = lanesOf(open ? splat<F>(1) : F{});
    std::array<Lanes, 4> found{};
    for (int lane = 0; lane < laneCount<F>; ++lane) {
        const auto hit = isOpen[lane] > 0
                             ? collider.ground->sweepGround(vectorAt(path.from, lane), vectorAt(path.to, lane),
                                                            lanesOf(path.radius)[lane], lanesOf(gap)[lane])
                             : std::nullopt;
        found[3][lane] = hit ? static_cast<float>(hit->fraction) : 2;
        for (int axis = 0; hit && axis < 3; ++axis)
            found[axis][lane] = static_cast<float>(hit->normal[axis]);
    }
    const auto fraction = std::bit_cast<F>(found[3]);
    return {fraction < 2.0F,
            fraction,
            {std::bit_cast<F>(found[0]), std::bit_cast<F>(found[1]), std::bit_cast<F>(found[2])}};
}

/// Advances to the plane that touches the body nearest the ball, again and again. A convex body lies behind each such
/// plane, so this never oversteps, and it converges as Newton's method does.
template <typename F>
MAREY_INLINE void sweepOne(const Collider &collider, const Path<F> &path, Mask<F> open, bool touchCounts, Hit<F> &hit)
{
    const Vec<F> from = carried(collider, path.from, path.time);
    open = open && mayTouch(collider, from, path.to, path.radius);
    if (!any(open))
        return;
    constexpr int mostRounds = 16;
    const F rounding = roundingAt(from);
    if (collider.shape == Collider::Shape::Ground) {
        const Hit<F> own = hitOnGround(collider, path, open, touchCounts ? splat<F>(touchingGap) : -rounding);
        return record(hit, own.found, collider, path, own.fraction, own.normal);
    }
    F fraction{};
    Vec<F> point = from;
    for (int round = 1;; ++round) {
        const Nearest<F> nearest = nearestOn(collider, point, from);
        const F gap = nearest.distance - path.radius;
        const F endGap = gap + dot(nearest.normal, path.to - point);
        const Mask<F> enters = endGap < (touchCounts ? splat<F>(touchingGap) : atMost(gap, 0) - rounding);
        hit.overlaps = hit.overlaps || (open && !enters && endGap < -touchingGap);
        open = open && enters;
        if (!any(open))
            return;
        const Mask<F> touches = gap < touchingGap + rounding;
        const F further = atMost(fraction + (1.0F - fraction) * gap / atLeast(gap - endGap, 1e-20F), 1);
        fraction = gap < touchingGap ? fraction : further;
        const bool isLast = collider.shape == Collider::Shape::Plane || round == mostRounds;
        record(hit, isLast ? open : open && touches, collider, path, fraction, nearest.normal);
        open = open && !touches;
        if (isLast || !any(open))
            return;
        point = from + (path.to - from) * fraction;
    }
}

/// The first collider in the way of the lanes that are `open`. Unless `touchCounts`, one that the ball only slides
/// along is not in the way.
template <typename F>
MAREY_INLINE Hit<F> sweep(std::span<const Collider> colliders, const Path<F> &path, Mask<F> open, bool touchCounts)
{
    Hit<F> hit;
    hit.fraction = splat<F>(2);
    for (const Collider &collider : colliders)
        sweepOne(collider, path, open, touchCounts, hit);
    return hit;
}

} // namespace marey::particles
