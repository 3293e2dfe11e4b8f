#pragma once

#include "model/animation/Motion.h"
#include "model/base/Timing.h"

/// Cutting a cycle out of a take, and joining its ends.
namespace marey::animation {

/// The cycle's frames; one past the take's end is where the motion was heading. A joint that flips for an instant, as
/// captured thumbs do, is put right, since it would do so in every stride.
std::vector<Pose> cutCycle(const Motion &motion, FrameRange cycle);

/// Makes the last frame the first again, with no jump in velocity there.
void closeSeams(std::span<Pose> poses, double fps);

} // namespace marey::animation
