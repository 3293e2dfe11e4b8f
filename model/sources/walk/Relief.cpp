#include "model/sources/walk/Relief.h"

#include "model/animation/Smooth.h"

namespace marey::animation {

namespace {

/// For an adult: metres of the least riser and of a tread's depth, and the steps a second above which it takes two
/// treads at a time.
constexpr double leastRiser = 0.05;
constexpr Interval treadDepths{0.12, 0.65};
constexpr double quickestClimb = 4.5;
/// Metres that it can rise in one step.
constexpr double highestClimb = 0.42;

} // namespace

Relief::Relief(std::span<const Vector3> places, double rate, double size)
    : slopes(places.size()), stairs(places.size()), strides(places.size())
{
    const int count = static_cast<int>(places.size());
    std::vector<double> rises(count);
    std::vector<double> runs(count);
    std::vector<double> distances(count);
    std::vector<int> risers;
    for (int at = 1; at < count; ++at) {
        rises[at] = places[at].y() - places[at - 1].y();
        runs[at] = onGround(places[at] - places[at - 1]).norm();
        distances[at] = distances[at - 1] + runs[at];
        if (std::abs(rises[at]) > std::max(leastRiser * size, 1.5 * runs[at]))
            risers.push_back(at);
    }

    for (std::size_t first = 0, last = 0; first < risers.size(); first = ++last) {
        while (last + 1 < risers.size() &&
               distances[risers[last + 1]] - distances[risers[last]] < treadDepths.max * size)
            ++last;
        const double length = distances[risers[last]] - distances[risers[first]];
        const double tread = length / static_cast<double>(std::max<std::size_t>(last - first, 1));
        if (tread < treadDepths.min * size)
            continue;
        const double speed = length * rate / (risers[last] - risers[first]);
        const double riser = std::abs(rises[risers[first]]);
        const double treads = std::ceil(std::pow(speed / tread * std::sqrt(size) / quickestClimb, 0.65));
        const double stride = 2 * tread * std::max(1.0, std::min(treads, std::floor(highestClimb * size / riser)));
        // The steps onto the flight and off it are short too.
        const auto from = std::ranges::lower_bound(distances, distances[risers[first]] - 0.75 * stride);
        const auto to = std::ranges::upper_bound(distances, distances[risers[last]] + 0.75 * stride);
        std::fill(stairs.begin() + (from - distances.begin()), stairs.begin() + (to - distances.begin()), 1);
        std::fill(strides.begin() + (from - distances.begin()), strides.begin() + (to - distances.begin()), stride);
    }
    stairs = blurred(stairs, static_cast<int>(0.4 * rate));
    strides = blurred(strides, static_cast<int>(0.4 * rate));

    rises = blurred(rises, static_cast<int>(0.8 * rate));
    runs = blurred(runs, static_cast<int>(0.8 * rate));
    for (int at = 0; at < count; ++at)
        slopes[at] = std::clamp(rises[at] / std::hypot(runs[at], 0.1 * size / rate), -1.0, 1.0);
}

} // namespace marey::animation
