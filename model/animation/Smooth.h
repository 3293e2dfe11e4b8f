#pragma once

#include "model/base/Timing.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

/// Easing and smoothing of evenly spaced samples, which may be numbers or vectors.
namespace marey::animation {

/// From 0 to 1 as `share` does, starting and ending at rest; constant outside.
inline double ease(double share)
{
    share = std::clamp(share, 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

/// The same as `at` goes from `from` to `to`, which may be the lesser.
inline double ease(double at, double from, double to)
{
    return ease((at - from) / (to - from));
}

/// How far one has come after `time` whose speed eases from 0 to 1 in the first `ramp` seconds.
inline double easedDistance(double time, double ramp)
{
    const double u = time / ramp;
    return time <= 0 ? 0 : time >= ramp ? time - ramp / 2 : ramp * u * u * u * (1 - u / 2);
}

/// What lies beyond the first sample and the last.
enum class Ends { Hold, Wrap };

inline int indexWithin(int index, int count, Ends ends)
{
    return ends == Ends::Wrap ? ((index % count) + count) % count : std::clamp(index, 0, count - 1);
}

/// Each sample averaged with those up to `radius` away, under a raised cosine. A constant stretch stays exact.
template <typename T>
[[gnu::flatten]] std::vector<T> blurred(const std::vector<T> &samples, int radius, Ends ends = Ends::Hold)
{
    std::vector<double> weights(radius + 1);
    for (int away = 0; away <= radius; ++away)
        weights[away] = (1 + std::cos(std::numbers::pi * away / (radius + 1))) / (2 * (radius + 1));
    const int count = static_cast<int>(samples.size());
    std::vector<T> result = samples;
    for (int at = 0; at < count; ++at) {
        const bool isInside = at >= radius && at + radius < count;
        for (int away = 1; away <= radius; ++away) {
            const T &before = samples[isInside ? at - away : indexWithin(at - away, count, ends)];
            const T &after = samples[isInside ? at + away : indexWithin(at + away, count, ends)];
            result[at] += weights[away] * ((before - samples[at]) + (after - samples[at]));
        }
    }
    return result;
}

/// A smooth curve that is nowhere below the samples, and rises to each peak over twice `radius` samples.
std::vector<double> envelope(const std::vector<double> &samples, int radius, Ends ends = Ends::Hold);

/// Fills in the samples that lie outside `runs`, which rise and do not overlap. Each run's end is carried on with no
/// jump in slope, and fades into the next run's start; across more than twice `reach` seconds, it fades to `zero`.
template <typename T>
void bridge(std::vector<T> &samples, std::span<const FrameRange> runs, double fps, double reach, const T &zero)
{
    // Seconds over which a slope is measured, and in which it dies away.
    const int span = std::max(1, static_cast<int>(0.02 * fps));
    const double memory = 0.04 * fps;
    const auto carried = [&](FrameRange run, int at) -> T {
        const int end = at > run.last ? run.last : run.first;
        const int inner = std::clamp(at > run.last ? end - span : end + span, run.first, run.last);
        const double share = memory * (1 - std::exp(-std::abs(at - end) / memory)) / std::max(std::abs(end - inner), 1);
        return samples[end] + share * (samples[end] - samples[inner]);
    };
    for (std::size_t next = 0; next <= runs.size(); ++next) {
        const bool hasBefore = next > 0;
        const bool hasAfter = next < runs.size();
        const int from = hasBefore ? runs[next - 1].last : -1;
        const int to = hasAfter ? runs[next].first : static_cast<int>(samples.size());
        const double fade = hasBefore && hasAfter && to - from <= 2 * reach * fps ? to - from : reach * fps;
        for (int at = from + 1; at < to; ++at) {
            samples[at] = zero;
            if (hasBefore && at - from < fade)
                samples[at] += ease(1 - (at - from) / fade) * carried(runs[next - 1], at);
            if (hasAfter && to - at < fade)
                samples[at] += ease(1 - (to - at) / fade) * carried(runs[next], at);
        }
    }
}

/// The uniform cubic B-spline of the samples at an index with a fraction. It has continuous acceleration, never
/// overshoots, and is exact along a straight line. There must be a sample.
template <typename T>
T splineAt(const std::vector<T> &samples, double index)
{
    const int count = static_cast<int>(samples.size());
    index = std::clamp<double>(index, -1, count);
    const int whole = static_cast<int>(std::floor(index));
    const double u = index - whole;
    const auto at = [&](int offset) -> const T & { return samples[indexWithin(whole + offset, count, Ends::Hold)]; };
    return at(0) + (1 - u) * (1 - u) * (1 - u) / 6 * (at(-1) - at(0)) +
           (1 + 3 * u * (1 + u - u * u)) / 6 * (at(1) - at(0)) + u * u * u / 6 * (at(2) - at(0));
}

/// The cubic that goes from `from` to `to` as `u` goes from 0 to 1, with these slopes per unit of `u`.
template <typename T>
T hermite(const T &from, const T &fromSlope, const T &to, const T &toSlope, double u)
{
    return from + u * u * (3 - 2 * u) * (to - from) + u * (1 - u) * ((1 - u) * fromSlope - u * toSlope);
}

} // namespace marey::animation
