#pragma once

#include "particles/Kind.h"

namespace marey::particles {

inline constexpr const char *windType = "wind";
inline constexpr const char *turbulenceType = "turbulence";
inline constexpr const char *attractorType = "attractor";
inline constexpr const char *vortexType = "vortex";

Kind windKind();
Kind turbulenceKind();
Kind attractorKind();
Kind vortexKind();

} // namespace marey::particles
