#pragma once

#include "model/animation/Motion.h"
#include "model/base/Result.h"
#include "model/base/Timing.h"

namespace marey::animation {

struct FoundCycle {
    FrameRange frames;
    /// Of the hips, in metres a second, with +Z for the way that they face.
    Vector3 velocity;
    /// Zero for one that repeats exactly, on a straight line and at a steady speed.
    double cost = 0;
};

/// The stretches of two steps that repeat, from the best to the worst. Most overlap others. The body must have legs.
std::vector<FoundCycle> findCycles(const Skeleton &skeleton, const Motion &motion);

/// The two steps of a take that repeat best: the pose at `last` comes round to that at `first`. A take that is already
/// one cycle is used whole; if it does not repeat its first frame, `last` is one past its end. Fails, saying why, if
/// the body has no legs or the take has no cycle.
Result<FrameRange> findCycle(const Skeleton &skeleton, const Motion &motion);

/// The same for whatever repeats: a gait, or else side steps, hops, a turn on the spot or an idle.
Result<FrameRange> findRepeat(const Skeleton &skeleton, const Motion &motion);

/// Whether the take is one cycle whose next frame would be its first again. The body must have legs.
bool stopsAFrameShort(const Skeleton &skeleton, const Motion &motion);

/// Fails, saying so, unless the body has hips and two legs.
Result<> requireLegs(const HumanoidMap &body);

} // namespace marey::animation
