#pragma once

#include "model/kinematics/Math.h"

#include <span>
#include <vector>

/// Skeletons, poses and clips, and all that works on them without knowing a Scene. Y is up, a figure faces +Z, and
/// lengths are in metres. Angles are in radians, apart from Euler angles, which are in degrees as users see them.
namespace marey::animation {

using kinematics::Matrix3;
using kinematics::Quaternion;
using kinematics::Vector3;

/// The index of a bone that is not there.
inline constexpr int noBone = -1;

/// Where each bone starts, in model space or in the world.
using Positions = std::vector<Vector3>;
using PositionFrames = std::span<const Positions>;

/// The axis of a rotation times its angle, on the shortest arc, and back.
Vector3 toRotationVector(const Quaternion &rotation);
Quaternion fromRotationVector(const Vector3 &vector);

/// The least rotation that takes one unit vector to another.
inline Quaternion shortestArc(const Vector3 &from, const Vector3 &to)
{
    const Vector3 sum = from + to;
    const Vector3 halfway = sum.squaredNorm() > 1e-24 ? sum.normalized() : from.unitOrthogonal();
    const Vector3 normal = from.cross(halfway);
    return {from.dot(halfway), normal.x(), normal.y(), normal.z()};
}

/// A rotation about Y, which takes +Z to the heading.
inline Quaternion yaw(double radians)
{
    return {std::cos(radians / 2), 0, std::sin(radians / 2), 0};
}

/// The rotation about Y that takes +Z to this direction as seen from above.
inline double headingOf(const Vector3 &direction)
{
    return std::atan2(direction.x(), direction.z());
}

/// The same angle within half a turn of zero.
inline double wrapped(double radians)
{
    return std::remainder(radians, 2 * std::numbers::pi);
}

/// The nearest number of quarter turns, if the angle is within `slack` of it.
inline double squaredUp(double radians, double slack)
{
    const double off = std::remainder(radians, std::numbers::pi / 2);
    return std::abs(off) <= slack ? radians - off : radians;
}

inline Vector3 onGround(const Vector3 &vector)
{
    return {vector.x(), 0, vector.z()};
}

/// The value that this share of the others, from 0 to 1, lies below. There must be one.
double quantile(std::vector<double> values, double share);

} // namespace marey::animation
