#pragma once

#include "model/paths/Path.h"

/// Choosing the times of a path's points.
namespace marey::animation {

/// Metres a second.
inline constexpr double walkingPace = 1.4;

/// The seconds that a walk from one place to the other takes. It is never zero.
double walkingTime(const plugin::Vec3 &from, const plugin::Vec3 &to);
/// The seconds to add to a piece of this duration, if it is to start or end at rest and be no faster for that.
double easingTime(double duration);
/// A walk through these places from time zero. An open one starts and ends at rest.
std::vector<PathPoint> pacedPoints(std::span<const plugin::Vec3> places, bool isClosed);

/// Knots for the same curve at one speed, from the same start; as in Path::knots, a closed path's first comes again.
/// Pauses go, and knots are added where the shape would stray by 2 mm or the speed by 1%. A sharp corner cannot be
/// taken at speed, so the last few millimetres round one are slower. The path must have some length.
std::vector<Path::Knot> atConstantSpeed(const Path &path, double speed);

} // namespace marey::animation
