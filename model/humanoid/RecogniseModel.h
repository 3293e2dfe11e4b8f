#pragma once

#include "model/animation/ModelPose.h"

namespace marey::animation {

/// As recogniseHumanoid, for a rig that was built standing along Y, and whose bones each move so many
/// `vertices` most. It also finds a body among control bones, feet that do not hang from the legs, and limbs of a
/// single bone.
HumanoidMap recogniseModel(const Skeleton &rig, std::span<const Pose> played, std::span<const std::size_t> vertices);

} // namespace marey::animation
