#include "model/expression/Noise.h"

#include <cmath>
#include <cstdint>
#include <limits>

namespace marey::expression {

namespace {

/// SplitMix64's mixing step.
std::uint64_t mixed(std::uint64_t bits)
{
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
}

/// Blends what `at` gives for the two whole numbers round `x`, each mixed into `seed`.
template <typename Function>
double blend(double x, std::uint64_t seed, const Function &at)
{
    const double whole = std::floor(x);
    const double part = x - whole;
    const auto cell = static_cast<std::uint64_t>(static_cast<std::int64_t>(std::fmod(whole, 0x1p62)));
    const double low = at(mixed(seed + cell));
    // This fade has no slope and no curvature at its ends, so acceleration is continuous too.
    const double fade = part * part * part * (part * (6 * part - 15) + 10);
    return part == 0 ? low : low + fade * (at(mixed(seed + cell + 1)) - low);
}

} // namespace

double noise(double x, double y, double z)
{
    if (!std::isfinite(x) || !std::isfinite(y) || !std::isfinite(z))
        return std::numeric_limits<double>::quiet_NaN();
    const auto height = [](std::uint64_t bits) { return static_cast<double>(bits >> 11U) * 0x1p-52 - 1; };
    return blend(z, 0, [&](std::uint64_t layer) {
        return blend(y, layer, [&](std::uint64_t row) { return blend(x, row, height); });
    });
}

} // namespace marey::expression
