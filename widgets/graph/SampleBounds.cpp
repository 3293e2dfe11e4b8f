#include "widgets/graph/SampleBounds.h"

#include "model/eval/characters/CapturedJoint.h"

namespace marey::graph {

SampleBounds::SampleBounds(const std::vector<double> &samples) : m_samples(samples)
{
    std::vector<Interval> level(samples.size() / 2);
    for (std::size_t i = 0; i < level.size(); ++i)
        level[i] = {std::min(samples[2 * i], samples[2 * i + 1]), std::max(samples[2 * i], samples[2 * i + 1])};
    while (!level.empty()) {
        std::vector<Interval> coarser(level.size() / 2);
        for (std::size_t i = 0; i < coarser.size(); ++i)
            coarser[i] = united(level[2 * i], level[2 * i + 1]);
        m_levels.push_back(std::exchange(level, std::move(coarser)));
    }
}

Interval SampleBounds::between(double from, double to) const
{
    const double start = animation::interpolate(m_samples, from);
    const double finish = animation::interpolate(m_samples, to);
    Interval bounds{std::min(start, finish), std::max(start, finish)};

    std::size_t first = static_cast<std::size_t>(from) + 1;
    std::size_t end = static_cast<std::size_t>(to) + 1;
    if (first >= end)
        return bounds;
    // Counting an end twice does no harm, and saves asking whether it is odd.
    for (const double sample : {m_samples[first], m_samples[end - 1]})
        bounds = united(bounds, {sample, sample});
    for (const std::vector<Interval> &level : m_levels) {
        first = (first + 1) / 2;
        end /= 2;
        if (first >= end)
            break;
        bounds = united(bounds, united(level[first], level[end - 1]));
    }
    return bounds;
}

} // namespace marey::graph
