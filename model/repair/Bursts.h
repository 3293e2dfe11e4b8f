#pragma once

#include "model/repair/Signal.h"

namespace marey::animation::repair {

/// By signal: the bursts of noise above `least` that a low rate hides among the movement, where size alone cannot tell
/// them from shaking. A burst is white, steady and about every axis, is beyond what the joint has at other times, and
/// comes while the other joints are calm. It finds nothing at a high rate.
std::vector<std::vector<FrameRange>> burstsOfNoise(const Subject &subject, std::span<const Signal> all, double least);

} // namespace marey::animation::repair
