#include "model/animation/Geometry.h"

#include <algorithm>

namespace marey::animation {

Vector3 toRotationVector(const Quaternion &rotation)
{
    const Eigen::AngleAxisd about(rotation);
    return about.angle() * about.axis();
}

Quaternion fromRotationVector(const Vector3 &vector)
{
    return Quaternion(Eigen::AngleAxisd(vector.norm(), kinematics::directionOr(vector, Vector3::UnitX())));
}

double quantile(std::vector<double> values, double share)
{
    const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

} // namespace marey::animation
