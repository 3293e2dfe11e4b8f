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
    /// The feet keep to a slope that the body does not lean with, which `plane` therefore lacks.
    bool isRamp = false;
    /// Metres by which the usual foothold is nearer to the plane than to the floor's proper height.
    double gain = 0;
};

/// The foot's lowest point, with its height over the floor as Y.
Vector3 footholdAt(const BodyTracks &tracks, int side, int frame);

/// Fits the plane of least absolute error to these stances, which a few bad steps do not move. There must be one.
///
/// On average a body's centre of mass is straight above its feet. So a floor that slopes was captured askew if that
/// line leans with it, and is otherwise a ramp or stairs. A slope too slight to tell is taken for an error.
FloorFit fitFloor(const BodyTracks &tracks, const std::vector<Stance> &stances);

} // namespace marey::animation
