#pragma once

#include "particles/math/Affine.h"

#include <marey/plugin/GroundHost.h>

namespace marey::particles {

/// A convex body as it is at the end of a step, and how it got there; or else all of the scene's ground.
///
/// Sweeps happen in that last pose: a point's start is first carried along with the body, so a moving body is as hard
/// to tunnel through as a still one.
struct Collider {
    enum class Shape { Sphere, Capsule, Ellipsoid, Sheet, Plane, Ground };

    Shape shape = Shape::Sphere;
    /// Its origin is the centre, or a Capsule's first end. A Capsule's x leads to the other end. An Ellipsoid's are its
    /// unit axes. A Sheet's x and z lead to the middles of two edges. A Sheet's and a Plane's y is the unit normal.
    Affine<float> pose;
    /// Of a Sphere or a Capsule.
    float radius = 0;
    /// An Ellipsoid's, along its axes.
    Vec3f radii;
    /// A Sheet's: their dot products with an offset from the centre run from -1 to 1 over it.
    Vec3f acrossX;
    Vec3f acrossZ;
    /// A box around all but a Plane.
    Vec3f lowest;
    Vec3f highest;

    bool moves = false;
    /// From a point's offset from the origin of `pose` to the velocity that carries it along.
    Affine<float> carrying;
    /// Radians a second. Only a Sphere has it: turning moves no Sphere's outline, so it is kept out of `carrying`.
    Vec3f spin;

    const plugin::GroundHost *ground = nullptr;

    bool operator==(const Collider &) const = default;
};

/// The plane that touches a body where it is nearest to a point. The whole body is behind it.
template <typename F>
struct Nearest {
    /// Below zero inside.
    F distance{};
    Vec<F> normal;
};

template <typename F>
MAREY_INLINE Vec<F> carryingVelocity(const Collider &collider, const Vec<F> &point)
{
    return collider.moves ? collider.carrying.point(point - collider.pose.origin) : Vec<F>{};
}

/// Where a point that moved with the collider would be after `time`.
template <typename F>
MAREY_INLINE Vec<F> carried(const Collider &collider, const Vec<F> &point, F time)
{
    return collider.moves ? point + carryingVelocity(collider, point) * time : point;
}

} // namespace marey::particles
