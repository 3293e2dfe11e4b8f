#pragma once

#include "model/motion/Body.h"

namespace marey::motion {

/// Finds a human's parts from the skeleton's shape in a few poses, in any unit and axes, and from its names if they
/// mean anything. Legs or arms alone must be named as such. Anything else gives a Body with no parts.
Body recogniseBody(const Skeleton &skeleton, Poses poses);

/// For each point, its twin on the other side: itself in the middle, and noPoint on one side only. Twins' parents are
/// twins. The body's parts decide first, then names, then the order of siblings.
std::vector<int> findTwins(const Skeleton &skeleton, const Body &body);

} // namespace marey::motion
