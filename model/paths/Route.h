#pragma once

#include "model/paths/Ground.h"
#include "model/paths/Path.h"

namespace marey::animation {

/// Seconds in which an even path gets up to speed, or comes to rest.
inline constexpr double evenRamp = 1.5;

/// Metres that a path needs over a floor to lie on it.
inline constexpr double routeHeadroom = 1.4;

/// The same curve, at one speed from each rest to the next. Only the rests and the ends keep their times.
Path evenlyPaced(const Path &path);

/// The path at the ground's height. It goes over steps as a ramp would.
Path draped(const Path &path, const Terrain &terrain);

} // namespace marey::animation
