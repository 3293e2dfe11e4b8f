#include "model/repair/feet/Whittaker.h"

#include <array>

namespace marey::animation::repair {

std::vector<double> whittakerSmoothed(const std::vector<double> &samples, const std::vector<double> &weights,
                                      const std::vector<double> &kinks)
{
    // The normal equations have five bands. Each row holds the diagonal and the two entries to its right.
    const std::size_t count = samples.size();
    std::vector<std::array<double, 3>> rows(count + 2);
    std::vector<double> curve(count + 2);
    constexpr std::array difference{1, -2, 1};
    for (std::size_t at = 0; at < count; ++at) {
        rows[at][0] += weights[at];
        curve[at] += weights[at] * samples[at];
        for (std::size_t i = 0; at + 2 < count && i < 3; ++i) {
            curve[at + i] += difference[i] * kinks[at + 1];
            for (std::size_t j = i; j < 3; ++j)
                rows[at + i][j - i] += difference[i] * difference[j];
        }
    }
    for (std::size_t at = 0; at < count; ++at) {
        for (std::size_t i = 1; i < 3; ++i) {
            const double factor = rows[at][i] / rows[at][0];
            for (std::size_t j = i; j < 3; ++j)
                rows[at + i][j - i] -= factor * rows[at][j];
            curve[at + i] -= factor * curve[at];
        }
    }
    for (std::size_t at = count; at-- > 0;)
        curve[at] = (curve[at] - rows[at][1] * curve[at + 1] - rows[at][2] * curve[at + 2]) / rows[at][0];
    curve.resize(count);
    return curve;
}

} // namespace marey::animation::repair
