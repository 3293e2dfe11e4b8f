#pragma once

#include "particles/colliders/PushOut.h"

namespace marey::particles {

template <typename F>
struct Motion {
    Vec<F> position;
    Vec<F> velocity;
};

template <typename F>
MAREY_INLINE Motion<F> select(Mask<F> mask, const Motion<F> &yes, const Motion<F> &no)
{
    return {select(mask, yes.position, no.position), select(mask, yes.velocity, no.velocity)};
}

struct Material {
    /// The share of the speed into a surface that comes back out.
    float restitution = 0;
    /// Coulomb's coefficient.
    float friction = 0;

    bool operator==(const Material &) const = default;
};

/// The share of a sliding velocity that is left when friction has taken `loss` from its speed.
template <typename F>
MAREY_INLINE F keptAgainst(const Vec<F> &sliding, F loss)
{
    return atLeast(1.0F - loss / atLeast(length(sliding), 1e-20F), 0);
}

/// The velocity just after a hit. `excess` is speed that the integrator made up, which must not bounce.
template <typename F>
MAREY_INLINE Vec<F> bounced(const Vec<F> &velocity, const Hit<F> &hit, const Material &material, F excess)
{
    const Vec<F> relative = velocity - hit.velocity;
    const F outward = dot(relative, hit.normal);
    const Mask<F> approaches = hit.found && outward < 0.0F;
    if (!any(approaches))
        return velocity;
    const Vec<F> sliding = relative - hit.normal * outward;
    const F rebound = atLeast(-outward - excess, 0) * material.restitution;
    const F kept = keptAgainst(sliding, (rebound - outward) * material.friction);
    return select(approaches, hit.velocity + sliding * kept + hit.normal * rebound, velocity);
}

/// Keeps a slide along the surface of `hit` from going into that of `before`. `way` and `velocity` are relative to the
/// first. Returns the speed that the two surfaces push with to do so, together.
template <typename F>
MAREY_INLINE F holdInCrease(Vec<F> &way, Vec<F> &velocity, F time, const Hit<F> &hit, const Hit<F> &before)
{
    if (!any(before.found))
        return F{};
    constexpr float narrowestCrease = 1e-4F;
    const F facing = dot(before.normal, hit.normal);
    const Vec<F> across = before.normal - hit.normal * facing;
    const F inverseWidth = 1.0F / atLeast(dot(across, across), narrowestCrease);
    const Vec<F> closing = before.velocity - hit.velocity;
    const F depth = dot(closing * time - way, before.normal) * inverseWidth;
    const F speed = dot(closing - velocity, before.normal) * inverseWidth;
    const Mask<F> pushes = before.found && speed > 0.0F;
    way = select(before.found && depth > 0.0F, way + across * depth, way);
    velocity = select(pushes, velocity + across * speed, velocity);
    return pushes ? speed * (1.0F - facing) : F{};
}

/// Slows a slide whose surface has pushed back with the speed `support`.
template <typename F>
MAREY_INLINE void rub(Vec<F> &way, Vec<F> &velocity, F time, F support, float friction, float lead)
{
    const F kept = keptAgainst(velocity, atLeast(support, 0) * friction);
    way -= velocity * ((1.0F - kept) * time * lead);
    // Friction stops a slide; it never drives one backwards.
    way = select(kept < 1.0F && dot(way, velocity) * kept <= 0.0F, Vec<F>{}, way);
    velocity = velocity * kept;
}

/// Whether a ball whose centre is `height` above a still plane lies on it, and its free flight is not away from it.
template <typename F>
MAREY_INLINE Mask<F> isPressedTo(const Vec<F> &normal, F height, const Motion<F> &start, const Motion<F> &end, F radius)
{
    constexpr float restingSpeed = 1e-5F;
    const Mask<F> lies = greater(magnitude(magnitude(height) - radius) * (restingSpeed / touchingGap),
                                 magnitude(dot(start.velocity, normal))) < restingSpeed;
    const Mask<F> presses = dot(end.velocity, normal) * height <= 0.0F;
    return lies && presses;
}

/// A short cut through `collide` for a ball that is pressed to a still plane and has nothing else in reach.
template <typename F>
MAREY_INLINE Motion<F> glided(const Vec<F> &normal, const Motion<F> &start, const Motion<F> &end, F time,
                              float friction, float lead)
{
    const F pressing = dot(end.velocity, normal);
    Vec<F> way = end.position - start.position;
    Vec<F> velocity = end.velocity - normal * pressing;
    way -= normal * dot(way, normal);
    if (friction > 0)
        rub(way, velocity, time, magnitude(pressing), friction, lead);
    return {start.position + way, velocity};
}

/// Holds a flight of `time` from `start` to `end` on the surface that was hit, and on the one that held it before, if
/// any. `lead` is the share of a change in velocity that the integrator lets into the same step's distance.
template <typename F>
MAREY_INLINE Motion<F> slid(const Motion<F> &start, const Motion<F> &end, F time, const Hit<F> &hit,
                            const Hit<F> &before, float friction, float lead)
{
    Vec<F> way = end.position - start.position - hit.velocity * time;
    Vec<F> velocity = end.velocity - hit.velocity;
    way -= hit.normal * dot(way, hit.normal);
    velocity -= hit.normal * dot(velocity, hit.normal);
    const F creaseSupport = holdInCrease(way, velocity, time, hit, before);
    if (friction > 0) {
        rub(way, velocity, time, dot(start.velocity - end.velocity, hit.normal) + creaseSupport, friction, lead);
        // Friction cannot hold it in the way of a moving surface.
        holdInCrease(way, velocity, time, hit, before);
    }
    return {start.position + way + hit.velocity * time, velocity + hit.velocity};
}

/// Where a ball ends up that would, with nothing in its way, go from `start` to `end` in the last `time` of a step.
///
/// `flight.fly(motion, time)` continues it after a bounce; `flight.lead()` is for `slid`, and `flight.excess(normal)`
/// for `bounced`. Energy is convex in position and velocity, so the state that is interpolated for a hit never has more
/// of it than the flight's ends have.
template <typename F, typename Flight>
MAREY_INLINE Motion<F> collide(std::span<const Collider> colliders, Motion<F> start, Motion<F> end, F time, F radius,
                               const Material &material, const Flight &flight, Mask<F> open)
{
    constexpr int mostHits = 8;
    Path<F> whole{start.position, end.position, time, radius};
    Mask<F> overlaps{};
    Hit<F> holding;
    for (int count = 0;; ++count) {
        Hit<F> hit = sweep(colliders, Path<F>{start.position, end.position, time, radius}, open, count == 0);
        overlaps = overlaps || (hit.overlaps && !hit.found);
        open = hit.found;
        if (!any(open))
            break;
        time = time * (1.0F - hit.fraction);
        start.position += (end.position - start.position) * hit.fraction;
        start.velocity = bounced(start.velocity + (end.velocity - start.velocity) * hit.fraction, hit, material,
                                 flight.excess(hit.normal));
        if (count == mostHits) {
            // It is wedged, and waits there for the next step.
            end = select(
                open, {start.position + hit.velocity * time, select(holding.found, hit.velocity, start.velocity)}, end);
            overlaps = overlaps || open;
            break;
        }
        end = select(open, flight.fly(start, time), end);

        // What cannot get clear before the step ends stays on the surface, which is how bouncing comes to an end.
        const F clearance = dot(end.position - start.position - hit.velocity * time, hit.normal);
        hit.found = open && clearance < touchingGap && dot(end.velocity - hit.velocity, hit.normal) <= 0.0F;
        if (any(hit.found)) {
            end = select(hit.found, slid(start, end, time, hit, holding, material.friction, flight.lead()), end);
            start.velocity =
                select(hit.found, start.velocity - hit.normal * dot(start.velocity - hit.velocity, hit.normal),
                       start.velocity);
        }
        holding = hit;
    }
    if (any(overlaps)) {
        whole.to = end.position;
        end.position = pushedOut(colliders, whole, overlaps);
    }
    return end;
}

} // namespace marey::particles
