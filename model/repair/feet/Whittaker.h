#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace marey::animation::repair {

/// The weight at which the smoother follows waves of up to this many cycles a sample.
inline double whittakerWeight(double cutoff)
{
    return std::pow(2 * std::numbers::pi * std::clamp(cutoff, 1e-3, 10.0), 4);
}

/// Whittaker's smoother: the curve for which the weighted squares of its misses, and the squares by which its second
/// differences miss `kinks`, have the least sum. The weights are above zero.
std::vector<double> whittakerSmoothed(const std::vector<double> &samples, const std::vector<double> &weights,
                                      const std::vector<double> &kinks);

} // namespace marey::animation::repair
