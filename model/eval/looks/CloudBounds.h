#pragma once

#include "model/eval/looks/Drawables.h"

namespace marey::eval {

/// Round the bulk of the spheres, for framing: a few strays do not make it larger.
Eigen::AlignedBox3d coreBounds(const Cloud &cloud);

} // namespace marey::eval
