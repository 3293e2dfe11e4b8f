#pragma once

#include "model/animation/Clip.h"
#include "model/animation/Motion.h"

namespace marey::animation {

/// The clip with the motion in place of all its frames, at the motion's rate. The motion's frame 0 stands for the
/// clip's `firstFrame`.
///
/// Wherever the motion has left a joint as it was, or has no frames for it, the clip's numbers stay exactly. A joint
/// gets the motion's angles if it has any, and otherwise angles that run on from the frame before. A channel with no
/// track gets one only if it leaves its rest value.
Clip writeMotion(const Skeleton &skeleton, const Motion &motion, const Clip &clip, int firstFrame = 0);

} // namespace marey::animation
