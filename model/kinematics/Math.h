#pragma once

#include <marey/plugin/PropertySpec.h>

#include <Eigen/Geometry>

#include <numbers>

namespace marey::kinematics {

using Vector3 = Eigen::Vector3d;
using Matrix3 = Eigen::Matrix3d;
using Quaternion = Eigen::Quaterniond;
/// A 3 by 4 matrix: any linear map, then a translation.
using Transform = Eigen::AffineCompact3d;

constexpr double toRadians(double degrees)
{
    return degrees * (std::numbers::pi / 180);
}

constexpr double toDegrees(double radians)
{
    return radians * (180 / std::numbers::pi);
}

inline Vector3 toVector(const plugin::Vec3 &value)
{
    return {value[0], value[1], value[2]};
}

inline plugin::Vec3 toValue(const Vector3 &vector)
{
    return {vector.x(), vector.y(), vector.z()};
}

/// The vector at unit length, or `fallback` if it is too short to have a direction.
inline Vector3 directionOr(const Vector3 &vector, const Vector3 &fallback)
{
    const double length = vector.norm();
    return length > 1e-12 ? Vector3(vector / length) : fallback;
}

} // namespace marey::kinematics
