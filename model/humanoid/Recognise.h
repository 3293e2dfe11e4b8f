#pragma once

#include "model/animation/Skeleton.h"

namespace marey::animation {

/// Finds a human's parts from the skeleton's shape in a few poses, in any unit and axes, and from its names if they
/// mean anything. Legs or arms alone must be named as such. Anything else gives a HumanoidMap with no parts.
/// `standing` is a pose that is known to stand along Y on the floor at zero, or empty.
HumanoidMap recogniseHumanoid(const Skeleton &skeleton, PositionFrames poses, const Positions &standing = {});

/// For each bone, its twin on the other side: itself in the middle, and noBone on one side only. Twins' parents are
/// twins. The body's parts decide first, then names, then the order of siblings.
std::vector<int> findTwins(const Skeleton &skeleton, const HumanoidMap &body);

} // namespace marey::animation
