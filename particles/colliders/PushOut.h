#pragma once

#include "particles/colliders/Sweep.h"

namespace marey::particles {

/// As nearestOn, for the ball at `point` that set out from the start of `path`.
template <typename F>
MAREY_INLINE Nearest<F> nearestComingFrom(const Collider &collider, const Vec<F> &point, const Path<F> &path)
{
    if (collider.shape == Collider::Shape::Ground) {
        const Hit<F> hit = hitOnGround(collider, Path<F>{path.from, point, path.time, path.radius},
                                       mayTouch(collider, path.from, point, path.radius), F{});
        return {hit.found ? path.radius + dot(point - path.from, hit.normal) * (1.0F - hit.fraction) : splat<F>(1e9F),
                hit.normal};
    }
    const Vec<F> from = carried(collider, path.from, path.time);
    const Nearest<F> nearest = nearestOn(collider, point, from);
    if (collider.shape != Collider::Shape::Sheet)
        return nearest;
    const Vec3f &centre = collider.pose.origin;
    const Mask<F> over = isOverSheet(collider, from - centre) && isOverSheet(collider, point - centre);
    const Nearest<F> face = nearestOnPlane(collider, point - centre, from - centre);
    return {over ? face.distance : nearest.distance, select(over, face.normal, nearest.normal)};
}

/// The end of `path`, moved out of every collider in the lanes that are `open`. Where there is no room, planes win.
template <typename F>
MAREY_OUTLINE Vec<F> pushedOut(std::span<const Collider> colliders, const Path<F> &path, Mask<F> open)
{
    constexpr int mostRounds = 16;
    constexpr float narrowestWedge = 0.01F;
    Vec<F> point = path.to;
    Vec<F> lastNormal;
    for (int round = 0; round <= mostRounds && any(open); ++round) {
        const bool isLast = round == mostRounds;
        Mask<F> pushed{};
        for (const Collider &collider : colliders) {
            const bool isFlat = collider.shape >= Collider::Shape::Sheet;
            if (!isFlat && (isLast || !any(open && mayTouch(collider, point, point, path.radius))))
                continue;
            const Nearest<F> nearest = nearestComingFrom(collider, point, path);
            const F depth = path.radius - nearest.distance;
            const Mask<F> inside =
                open && depth > touchingGap && (isFlat ? open : mayTouch(collider, point, point, path.radius));
            // In a wedge, going along the surface that pushed last gets out far sooner than going to and fro.
            const F facing = isLast ? F{} : atMost(dot(nearest.normal, lastNormal), 0);
            const Vec<F> way =
                (nearest.normal - lastNormal * facing) * (1.0F / atLeast(1.0F - facing * facing, narrowestWedge));
            point = select(inside, point + way * depth, point);
            lastNormal = select(inside, nearest.normal, lastNormal);
            pushed = pushed || (inside && depth > roundingAt(point));
        }
        open = pushed;
    }
    return point;
}

} // namespace marey::particles
