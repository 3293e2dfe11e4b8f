#include "model/eval/looks/CloudBounds.h"

#include <algorithm>

namespace marey::eval {

Eigen::AlignedBox3d coreBounds(const Cloud &cloud)
{
    constexpr std::size_t mostSamples = 1000;
    Eigen::AlignedBox3d box;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<std::pair<float, float>> samples;
        for (std::size_t i = 0; i < cloud.spheres.size(); i += 1 + cloud.spheres.size() / mostSamples) {
            if (std::isfinite(cloud.spheres[i].centre[axis]))
                samples.emplace_back(cloud.spheres[i].centre[axis], cloud.spheres[i].radius);
        }
        if (samples.empty())
            return {};
        std::ranges::sort(samples);
        const std::size_t strays = samples.size() / 25;
        box.min()[axis] = samples[strays].first - samples[strays].second;
        box.max()[axis] = samples[samples.size() - 1 - strays].first + samples[samples.size() - 1 - strays].second;
    }
    return box;
}

} // namespace marey::eval
