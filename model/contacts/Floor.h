#pragma once

#include "model/contacts/BodyTracks.h"

namespace marey::animation {

/// The plane through `point` that rises by `slope` for each metre. Its Y counts from the floor's proper height.
struct Plane {
    double heightOf(const Vector3 &place) const { return place.y() - point.y() - slope.dot(place - point); }

    Vector3 point = Vector3::Zero();
    Vector3 slope = Vector3::Zero();
};

/// Where the floor lies in a take.
struct FloorFit {
    Plane plane;
    /// Degrees of a slope that the feet keep to and the body does not lean with, which `plane` therefore lacks; or 0.
    double ramp = 0;
    /// Metres by which the usual foothold is nearer to the plane than to the floor's proper height.
    double gain = 0;
};

/// The foot's lowest point, with its height over the floor as Y.
Vector3 footholdAt(const BodyTracks &tracks, int side, int frame);

/// From 0 for feet that wobble by millimetres as they stand, as captured ones do, to 1 for keyed or generated ones that
/// do not. There must be a stance.
double exactnessOf(const BodyTracks &tracks, const std::vector<Stance> &stances);

/// Fits the plane of least absolute error to these stances, which a few bad steps do not move. There must be one.
///
/// On average a body's centre of mass is straight above its feet. So a floor that slopes was captured askew if that
/// line leans with it, and is otherwise a ramp or stairs. A slope too slight to tell is taken for an error, as is
/// any if the ground `isFlat`.
FloorFit fitFloor(const BodyTracks &tracks, const std::vector<Stance> &stances, bool isFlat);

} // namespace marey::animation
