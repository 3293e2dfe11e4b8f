#include "model/repair/Butterworth.h"

#include <algorithm>

namespace marey::animation::repair {

namespace {

template <typename Iterator>
void filter(Iterator at, const Iterator &end, double cutoff)
{
    const double k = std::tan(std::numbers::pi * cutoff);
    const double norm = 1 / (1 + std::numbers::sqrt2 * k + k * k);
    const double b = k * k * norm;
    const double a1 = 2 * (k * k - 1) * norm;
    const double a2 = (1 - std::numbers::sqrt2 * k + k * k) * norm;
    const Sample start = *at;
    Sample first = Sample::Zero();
    Sample second = Sample::Zero();
    for (; at != end; ++at) {
        Sample &sample = *at;
        const Sample in = sample - start;
        const Sample out = b * in + first;
        first = 2 * b * in - a1 * out + second;
        second = b * in - a2 * out;
        sample = start + out;
    }
}

/// Where the line that best fits the first samples begins.
template <typename Iterator>
Sample fittedStart(const Iterator &samples, int count)
{
    Sample sum = Sample::Zero();
    for (int at = 0; at < count; ++at)
        sum += (4.0 * count - 2 - 6 * at) / (count * (count + 1.0)) * samples[at];
    return sum;
}

} // namespace

std::vector<Sample> lowPassed(std::span<const Sample> samples, double cutoff)
{
    const int count = static_cast<int>(samples.size());
    if (count < 3 || cutoff >= 0.5)
        return {samples.begin(), samples.end()};

    // Each end goes on as its own image through a point, which keeps its speed. The last sample would be a noisy point.
    const int fitted = static_cast<int>(std::clamp<double>(0.4 / cutoff, 1, count));
    const int margin = static_cast<int>(std::min<double>(3 / cutoff + 6, count - 1));
    const Sample start = fittedStart(samples.begin(), fitted);
    const Sample end = fittedStart(samples.rbegin(), fitted);
    // A straight line passes unchanged, and taking it out spares the filter a running start.
    const Sample slope = (end - start) / (count - 1);
    std::vector<Sample> padded(count + 2 * margin);
    for (int at = 0; at < count; ++at)
        padded[margin + at] = samples[at] - at * slope;
    for (int away = 1; away <= margin; ++away) {
        padded[margin - away] = 2 * start - samples[away] + away * slope;
        padded[margin + count - 1 + away] = 2 * end - samples[count - 1 - away] - (count - 1 + away) * slope;
    }
    filter(padded.begin(), padded.end(), cutoff);
    filter(padded.rbegin(), padded.rend(), cutoff);
    for (int at = 0; at < count; ++at)
        padded[at] = padded[margin + at] + at * slope;
    padded.resize(count);
    return padded;
}

} // namespace marey::animation::repair
