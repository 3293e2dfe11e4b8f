#pragma once

#include "model/kinematics/Chain.h"

/// Turning a chain's joints about axes of the world. These are exact unless a scale above the joint is uneven.
namespace marey::kinematics {

/// A ball, or a gimbal with all three rings.
bool turnsFreely(const Link &link);
/// A hinge, or a gimbal with one ring.
bool turnsAboutOneAxis(const Link &link);

/// The axis, in the world, about which more of a one-axis joint's angle turns what it carries.
Vector3 worldAxis(const Chain &chain, std::size_t part);
/// Turns a free joint, and all that it carries, about its pivot.
void turnFreely(Chain &chain, std::size_t part, const Eigen::AngleAxisd &inWorld);
/// Turns any joint by as much of this as its freedoms allow, heedless of its limits.
void turnAsItCan(Chain &chain, std::size_t part, const Eigen::AngleAxisd &inWorld);

/// Adds to a one-axis joint's angle, giving or taking whole turns to stay within its limits.
void turnAboutOwnAxis(Link &link, double radians);

/// The angle about `axis` from one vector to another, as seen along it. Zero if either lies on the axis.
double angleAbout(const Vector3 &axis, const Vector3 &from, const Vector3 &to);
/// The shortest arc from one direction to another; between opposites, about `fallbackAxis` as nearly as can be.
Eigen::AngleAxisd arcBetween(const Vector3 &from, const Vector3 &to, const Vector3 &fallbackAxis);

} // namespace marey::kinematics
