#pragma once

#include "model/contacts/Floor.h"
#include "model/contacts/Supports.h"

namespace marey::animation {

/// All that a body touches in a take, and what that is: the floor, or ground of its own such as a stair, a box, a rung
/// or a ramp.
struct Footwork {
    /// `given` stand in for the stances that would be detected. `isFlat` says that the take has no ramp.
    explicit Footwork(BodyTracks body, const std::optional<std::vector<Stance>> &given = {}, bool isFlat = false);

    /// The frames in which a foot stands on its own ground, or goes to or from it. The floor says nothing about those.
    FrameMask offFloor(int side) const;

    BodyTracks tracks;
    std::vector<Support> supports;
    /// In rising start.
    std::vector<Stance> stances;
    /// By stance: its usual height in metres over the floor, and whether it is on ground of its own.
    std::vector<double> heights;
    std::vector<bool> hasOwnGround;
    /// Degrees, if the whole take is on a ramp or on stairs; otherwise 0.
    double ramp = 0;
    /// Unset if no stance is on the floor.
    std::optional<FloorFit> floor;
};

} // namespace marey::animation
