#include "model/animation/Smooth.h"

namespace marey::animation {

std::vector<double> envelope(const std::vector<double> &samples, int radius, Ends ends)
{
    const int count = static_cast<int>(samples.size());
    std::vector<double> widened = samples;
    for (int at = 0; at < count; ++at) {
        const bool isInside = at >= radius && at + radius < count;
        for (int away = -radius; away <= radius; ++away)
            widened[at] = std::max(widened[at], samples[isInside ? at + away : indexWithin(at + away, count, ends)]);
    }
    return blurred(widened, radius, ends);
}

} // namespace marey::animation
