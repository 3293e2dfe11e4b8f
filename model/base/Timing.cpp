#include "model/base/Timing.h"

#include <algorithm>
#include <cmath>

namespace marey {

int Timing::frameAt(double time) const
{
    constexpr double farthest = 1e9; // Keeps any time within an int.
    return static_cast<int>(std::clamp(std::floor((time + sameTime) * fps + 0.5), -farthest, farthest));
}

FrameRange Timing::markedFrames() const
{
    const int first = std::clamp(frameAt(in.value_or(0)), 0, lastFrame());
    return {first, std::clamp(frameAt(out.value_or(length)), first, lastFrame())};
}

Result<> Timing::require(FrameRange frames) const
{
    if (frames.first >= 0 && frames.first <= frames.last && frames.last <= lastFrame())
        return {};
    return Diagnostic{QString("frames %1 to %2 are not within the animation's frames, 0 to %3")
                          .arg(frames.first)
                          .arg(frames.last)
                          .arg(lastFrame())};
}

bool Timing::isValid() const
{
    return validFps.contains(fps) && length >= 0 && lastFrame() < maxFrames;
}

} // namespace marey
