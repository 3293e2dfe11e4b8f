#include "model/scene/Clip.h"

#include "model/scene/Timing.h"

#include <algorithm>
#include <cmath>

namespace marey::scene {

double Strip::frameAt(const Clip &played, double time) const
{
    const double rate = played.fps * speed;
    const int last = endFrame(played);
    const double frame = std::clamp<double>(firstFrame + (time - start) * rate, std::min(firstFrame, last), last);
    const double whole = std::floor(frame + 0.5);
    return std::abs(frame - whole) <= sameTime * rate ? whole : frame;
}

int Strip::endFrame(const Clip &played) const
{
    return std::clamp(lastFrame.value_or(played.frameCount - 1), 0, played.frameCount - 1);
}

} // namespace marey::scene
