#pragma once

#include "particles/colliders/Collider.h"

namespace marey::particles {

/// A body's matrix at the start and the end of a step.
struct Travel {
    Affine<double> before;
    Affine<double> after;
    double duration = 0;
};

struct Segment {
    Vec3d from;
    Vec3d to;
};

/// The image of the unit sphere. Nothing if that is a point.
std::optional<Collider> ballCollider(const Travel &travel);
/// The image of the XZ plane, without bounds along an axis whose size is zero. Nothing if that has no area.
std::optional<Collider> planeCollider(const Travel &travel, double sizeX, double sizeZ);
Collider capsuleCollider(const Segment &before, const Segment &after, double radius, double duration);

} // namespace marey::particles
