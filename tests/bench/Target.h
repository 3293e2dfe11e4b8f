#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

namespace marey::bench {

enum class Bound { AtMost, AtLeast };

/// A promise about the ratio of two benchmarks' results in one run. It is checked if both ran.
struct Target {
    std::string claim;
    /// Benchmarks' names, up to their arguments: "repaintGraph/2700".
    std::string numerator;
    /// If empty, the limit is on the numerator itself: a count or a share, never a time.
    std::string denominator;
    Bound bound = Bound::AtMost;
    double limit = 1;
    /// The counter to compare; if empty, the wall-clock time of an iteration.
    std::string counter;
};

std::vector<Target> &targets();

/// For a constant beside the benchmarks that the targets name.
inline bool addTargets(const std::vector<Target> &more)
{
    targets().insert(targets().end(), more.begin(), more.end());
    return true;
}

} // namespace marey::bench
