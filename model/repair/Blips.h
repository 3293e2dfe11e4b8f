#pragma once

#include "model/repair/Signal.h"

namespace marey::animation::repair {

/// By signal: the spikes higher than `least` that a low rate hides among the movement, where size alone cannot tell
/// them from a flick. A blip fits the shape of a spike closely, is unlike what the joint does at other times, and
/// leaves the joints next to it undisturbed. It finds nothing at a high rate.
std::vector<std::vector<FrameRange>> blipsOf(const Subject &subject, std::span<const Signal> all, double least);

} // namespace marey::animation::repair
