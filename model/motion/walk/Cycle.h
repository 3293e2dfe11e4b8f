#pragma once

#include "model/motion/Rig.h"
#include "model/scene/Result.h"
#include "model/scene/Timing.h"

namespace marey::motion {

/// The two steps of a take that repeat best: the pose at `last` comes round to that at `first`. A take that is already
/// one cycle is used whole; if it does not repeat its first frame, `last` is one past its end. Fails, saying why, if
/// the body has no legs or the take has no cycle.
scene::Result<scene::FrameRange> findCycle(const Rig &rig, const Take &take);

/// Fails, saying so, unless the body has hips and two legs.
scene::Result<> requireLegs(const Body &body);

} // namespace marey::motion
