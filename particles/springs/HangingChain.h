#pragma once

#include "particles/math/Vec.h"

#include <vector>

namespace marey::particles {

/// The joints of a chain of equal links at rest between two points, both included; straight if it is too short to sag.
/// `down` has unit length.
std::vector<Vec3d> hangingChain(const Vec3d &from, const Vec3d &to, double chainLength, int links, const Vec3d &down);

} // namespace marey::particles
