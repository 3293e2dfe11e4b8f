#include "model/assets/Material.h"

#include <cmath>

namespace marey::assets {

Eigen::Vector3f toLinear(const Eigen::Vector3f &srgb)
{
    return srgb.unaryExpr([](float part) {
        return part <= 0.04045F ? part / 12.92F : std::min(std::pow((part + 0.055F) / 1.055F, 2.4F), 1.0F);
    });
}

Eigen::Vector3f toSrgb(const Eigen::Vector3f &linear)
{
    return linear.unaryExpr([](float part) {
        return part <= 0.0031308F ? part * 12.92F : std::min(1.055F * std::pow(part, 1 / 2.4F) - 0.055F, 1.0F);
    });
}

} // namespace marey::assets
