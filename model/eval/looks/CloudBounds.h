#pragma once

#include "model/eval/looks/Drawables.h"

namespace marey::eval {

/// Round every sphere that is somewhere finite, with `radii` of the largest one's radius to spare.
Eigen::AlignedBox3d wholeBounds(const Cloud &cloud, double radii = 1);
/// Round the bulk of them, for framing: a few strays do not make it larger.
Eigen::AlignedBox3d coreBounds(const Cloud &cloud);

} // namespace marey::eval
