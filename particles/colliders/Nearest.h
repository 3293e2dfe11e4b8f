#pragma once

#include "particles/colliders/Collider.h"

namespace marey::particles {

/// For a point that is `offset` from the centre of a ball. The centre itself leaves upwards.
template <typename F>
MAREY_INLINE Nearest<F> nearestOnBall(Vec<F> offset, float radius)
{
    offset.y = dot(offset, offset) < 1e-20F ? splat<F>(1e-9F) : offset.y;
    const F distance = length(offset);
    return {distance - radius, offset * (1.0F / distance)};
}

/// From the nearest point of the segment between zero and `segment`.
template <typename F>
MAREY_INLINE Vec<F> offsetFromSegment(const Vec<F> &point, const Vec3f &segment)
{
    const F along = dot(point, segment) * (1 / atLeast(dot(segment, segment), 1e-20F));
    return point - segment * atMost(atLeast(along, 0), 1);
}

template <typename F>
MAREY_OUTLINE Nearest<F> nearestOnEllipsoid(const Collider &body, const Vec<F> &offset)
{
    const auto times = [](const auto &a, const auto &b) { return Vec<F>{a.x * b.x, a.y * b.y, a.z * b.z}; };
    const Vec<F> local{dot(offset, body.pose.x), dot(offset, body.pose.y), dot(offset, body.pose.z)};
    const Vec<F> scaled = times(local, body.radii);
    const Vec3f squares{body.radii.x * body.radii.x, body.radii.y * body.radii.y, body.radii.z * body.radii.z};
    const auto weightsAt = [&](F t) {
        return Vec<F>{1.0F / (t + squares.x), 1.0F / (t + squares.y), 1.0F / (t + squares.z)};
    };

    // The normal is along local / (t + squares) for the t that gives scaled / (t + squares) unit length. Newton's
    // method on that length's reciprocal climbs to it from below.
    F t = atLeast(greater(magnitude(scaled.x) - squares.x,
                          greater(magnitude(scaled.y) - squares.y, magnitude(scaled.z) - squares.z)),
                  0);
    constexpr int rounds = 5;
    for (int round = 0; round < rounds; ++round) {
        const Vec<F> weights = weightsAt(t);
        const Vec<F> unit = times(scaled, weights);
        const F square = dot(unit, unit);
        t = atLeast(t + (root(square) - 1.0F) * square / atLeast(dot(times(unit, unit), weights), 1e-20F), 0);
    }
    const Vec<F> normal = nearestOnBall(times(local, weightsAt(t)), 0).normal;
    return {dot(normal, local) - length(times(normal, body.radii)), body.pose.direction(normal)};
}

template <typename F>
MAREY_INLINE Mask<F> isOverSheet(const Collider &sheet, const Vec<F> &offset)
{
    return greater(magnitude(dot(offset, sheet.acrossX)), magnitude(dot(offset, sheet.acrossZ))) <= 1.0F;
}

/// Of the face that `side` is in front of. A point in the plane counts as above it.
template <typename F>
MAREY_INLINE Nearest<F> nearestOnPlane(const Collider &plane, const Vec<F> &offset, const Vec<F> &side)
{
    constexpr float inPlane = 1e-6F;
    const F sign = dot(side, plane.pose.y) < -inPlane ? splat<F>(-1) : splat<F>(1);
    return {dot(offset, plane.pose.y) * sign, plane.pose.y * sign};
}

template <typename F>
MAREY_OUTLINE Nearest<F> nearestOnSheet(const Collider &sheet, const Vec<F> &offset)
{
    const Nearest<F> face = nearestOnPlane(sheet, offset, offset);
    const Mask<F> over = isOverSheet(sheet, offset);
    if (!any(!over))
        return face;
    const Vec3f diagonal = sheet.pose.x + sheet.pose.z;
    const auto shorter = [](const Vec<F> &a, const Vec<F> &b) { return select(dot(a, a) < dot(b, b), a, b); };
    const auto fromCorner = [&](const Vec<F> &point, float way) {
        return shorter(offsetFromSegment(point, sheet.pose.x * way), offsetFromSegment(point, sheet.pose.z * way));
    };
    const Nearest<F> rim =
        nearestOnBall(shorter(fromCorner(offset + diagonal, 2), fromCorner(offset - diagonal, -2)), 0);
    return {over ? face.distance : rim.distance, select(over, face.normal, rim.normal)};
}

/// A Plane has no inside, so what has come from `side` and is now beyond it counts as inside.
template <typename F>
MAREY_INLINE Nearest<F> nearestOn(const Collider &collider, const Vec<F> &point, const Vec<F> &side)
{
    const Vec<F> offset = point - collider.pose.origin;
    switch (collider.shape) {
    case Collider::Shape::Sphere:
        return nearestOnBall(offset, collider.radius);
    case Collider::Shape::Capsule:
        return nearestOnBall(offsetFromSegment(offset, collider.pose.x), collider.radius);
    case Collider::Shape::Ellipsoid:
        return nearestOnEllipsoid(collider, offset);
    case Collider::Shape::Sheet:
        return nearestOnSheet(collider, offset);
    case Collider::Shape::Ground:
        // It is only met on the way from one place to another.
        return {splat<F>(1e9F), splat<F>(Vec3f{0, 1, 0})};
    case Collider::Shape::Plane:
        break;
    }
    return nearestOnPlane(collider, offset, side - collider.pose.origin);
}

} // namespace marey::particles
