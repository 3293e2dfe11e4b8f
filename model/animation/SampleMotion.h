#pragma once

#include "model/animation/Motion.h"
#include "model/animation/PoseSource.h"
#include "model/base/Progress.h"
#include "model/base/Timing.h"

namespace marey::animation {

/// Evenly spaced times.
struct SampleTimes {
    double timeOf(int frame) const { return origin + frame / fps; }

    /// At least one.
    FrameRange frames;
    double fps = 30;
    /// The time of frame 0, in seconds.
    double origin = 0;
};

/// The source's poses at these times. `share` is how much of the progress this is. It fails if it is cancelled, if
/// there are more than maxPoses, or at a pose whose numbers are out of all range.
Result<Motion> sampleMotion(const PoseSource &source, const SampleTimes &times, Progress &progress, double share = 1);

} // namespace marey::animation
