#include "model/sources/walk/Pelvis.h"

namespace marey::animation {

void Bearing::add(const Leg &leg, const Vector3 &hip, const Vector3 &ankle, double length, double reach, double support)
{
    // The straighter a knee, the more of a bend a millimetre is.
    const double squaredBend = 8 * std::max(0.0, 1 - length / leg.length);
    const double own = support / (squaredBend + 0.03);
    wanted += own * Planter::drop(hip, ankle, length);
    weight += own;
    least = std::max(least, Planter::drop(hip, ankle, reach));
}

std::vector<double> pelvisDrops(std::span<const Bearing> bearings, int radius, Ends ends)
{
    std::vector<Eigen::Vector2d> sums(bearings.size());
    std::ranges::transform(bearings, sums.begin(),
                           [](const Bearing &bearing) { return Eigen::Vector2d(bearing.wanted, bearing.weight); });
    sums = blurred(sums, radius, ends);
    std::vector<double> drops(bearings.size());
    std::ranges::transform(sums, drops.begin(), [](const Eigen::Vector2d &sum) { return sum[0] / (sum[1] + 0.5); });
    drops = blurred(drops, radius / 2, ends);

    std::vector<double> shortfalls(bearings.size());
    std::ranges::transform(bearings, drops, shortfalls.begin(),
                           [](const Bearing &bearing, double drop) { return std::max(0.0, bearing.least - drop); });
    std::ranges::transform(drops, envelope(shortfalls, radius, ends), drops.begin(), std::plus());
    return drops;
}

} // namespace marey::animation
