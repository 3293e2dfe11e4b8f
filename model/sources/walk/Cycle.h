#pragma once

#include "model/animation/Motion.h"
#include "model/base/Result.h"
#include "model/base/Timing.h"

namespace marey::animation {

/// The two steps of a take that repeat best: the pose at `last` comes round to that at `first`. A take that is already
/// one cycle is used whole; if it does not repeat its first frame, `last` is one past its end. Fails, saying why, if
/// the body has no legs or the take has no cycle.
Result<FrameRange> findCycle(const Skeleton &skeleton, const Motion &motion);

/// The same for whatever repeats: a gait, or else side steps, hops, a turn on the spot or an idle.
Result<FrameRange> findRepeat(const Skeleton &skeleton, const Motion &motion);

/// Fails, saying so, unless the body has hips and two legs.
Result<> requireLegs(const HumanoidMap &body);

} // namespace marey::animation
