#pragma once

#include "model/motion/Rig.h"
#include "model/scene/Timing.h"

/// Cutting a cycle out of a take, and joining its ends.
namespace marey::motion {

/// The cycle's frames; one past the take's end is where the motion was heading. A joint that flips for an instant, as
/// captured thumbs do, is put right, since it would do so in every stride.
Take cutCycle(const Take &take, scene::FrameRange cycle);

/// Makes the last frame the first again, with no jump in velocity there.
void closeSeams(Take &take);

} // namespace marey::motion
