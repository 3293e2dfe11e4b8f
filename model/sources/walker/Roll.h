#pragma once

#include "model/sources/walk/Footsteps.h"

namespace marey::animation {

/// When a walker's foot is down.
StancePhases rollingStance(int side);

/// How a walker holds a foot: it lands on the heel, lies flat before the other leaves, rises on the ball and the toes,
/// and swings clear of the floor. `gusto` is the length of its stride against an ordinary one; with none it stays
/// level.
FootPose rolled(const Foot &foot, const Footsteps::State &step, double strideRatio, double stepHeight);

} // namespace marey::animation
