#pragma once

#include "model/scene/Property.h"

#include <vector>

namespace marey::graph {

/// The least and the greatest of any run of samples, in time that grows only with the logarithm of its length.
class SampleBounds
{
public:
    /// The samples must outlive it.
    explicit SampleBounds(const std::vector<double> &samples);

    const std::vector<double> &samples() const { return m_samples; }
    /// Of the straight lines through the samples, from frame `from` to frame `to`, both within the samples.
    Interval between(double from, double to) const;

private:
    const std::vector<double> &m_samples;
    /// Level k holds the bounds of each run of 2 << k samples.
    std::vector<std::vector<Interval>> m_levels;
};

/// The least interval that holds both.
inline Interval united(Interval a, Interval b)
{
    return {std::min(a.min, b.min), std::max(a.max, b.max)};
}

/// Holds nothing, and changes nothing that it is united with.
inline constexpr Interval emptyInterval{Interval().max, Interval().min};

} // namespace marey::graph
