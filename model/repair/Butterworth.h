#pragma once

#include "model/repair/Signal.h"

namespace marey::animation::repair {

/// A second-order Butterworth low-pass, run forwards and then backwards so that nothing is delayed. `cutoff` is in
/// cycles a sample, and a wave of that frequency comes out half as high. From 0.5 up, nothing changes.
std::vector<Sample> lowPassed(std::span<const Sample> samples, double cutoff);

} // namespace marey::animation::repair
