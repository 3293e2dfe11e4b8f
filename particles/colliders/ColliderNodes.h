#pragma once

#include "particles/Kind.h"

namespace marey::particles {

inline constexpr const char *sphereColliderType = "sphere-collider";
inline constexpr const char *planeColliderType = "plane-collider";

Kind sphereColliderKind();
Kind planeColliderKind();

} // namespace marey::particles
