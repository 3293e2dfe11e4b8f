#pragma once

#include "model/animation/ModelPose.h"

namespace marey::animation {

/// As recogniseHumanoid, for a rig that was built standing along Y, and of whose bones it is known which
/// carry skin. It also finds a body among control bones, feet that do not hang from the legs, and limbs of a
/// single bone.
HumanoidMap recogniseModel(const Skeleton &rig, std::span<const Pose> played, const std::vector<bool> &hasSkin);

} // namespace marey::animation
