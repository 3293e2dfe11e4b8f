#pragma once

#include "model/base/Result.h"

#include <marey/plugin/CurveEvaluator.h>

#include <optional>

namespace marey {

using plugin::Interval;
using plugin::sameTime;

/// The rates that a scene or a clip may have, in frames per second.
inline constexpr plugin::Interval validFps{0.001, 100'000};
/// The most frames that an animation may have: 23 hours at 120 frames per second.
inline constexpr int maxFrames = 10'000'000;

/// Frames `first` to `last`, both included.
struct FrameRange {
    int first = 0;
    int last = 0;

    int count() const { return last - first + 1; }
    bool operator==(const FrameRange &) const = default;
};

struct Timing {
    double fps = 30;
    /// Seconds.
    double length = 4;
    /// The marks that limit playback and export, in seconds.
    std::optional<double> in;
    std::optional<double> out;

    /// The nearest frame; halves round up.
    int frameAt(double time) const;
    double timeOf(int frame) const { return frame / fps; }
    /// The time of the nearest frame.
    double snapped(double time) const { return timeOf(frameAt(time)); }

    int lastFrame() const { return frameAt(length); }
    FrameRange allFrames() const { return {0, lastFrame()}; }
    /// The frames from the in mark to the out mark; never empty.
    FrameRange markedFrames() const;

    /// Fails unless the animation has all these frames, and there is at least one.
    Result<> require(FrameRange frames) const;

    /// Whether the rate is in validFps and the length gives from 1 to maxFrames frames.
    bool isValid() const;

    bool operator==(const Timing &) const = default;
};

} // namespace marey
