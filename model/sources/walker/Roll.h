#pragma once

#include "model/sources/walk/Footsteps.h"

namespace marey::animation {

/// How a walker is going.
struct Effort {
    /// The length of its stride against an ordinary walk's; with none, a foot stays level.
    double strideRatio = 0;
    /// From walking, at 0, to running.
    double running = 0;
    /// Against an ordinary walk's.
    double stepHeight = 1;
    /// Metres up for each along.
    double slope = 0;
};

/// When a walker's foot is down. `runningStance` is the share of a cycle for which it would be in a run.
StancePhases rollingStance(int side, double running, double runningStance);

/// How a walker holds a foot: it lands on the heel, lies flat before the other leaves, rises on the ball and the toes,
/// and swings clear of the floor. In a run it lands flatter, and the heel comes up behind.
FootPose rolled(const Foot &foot, const Footsteps::State &step, const Effort &effort);

} // namespace marey::animation
