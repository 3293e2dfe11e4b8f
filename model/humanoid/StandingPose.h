#pragma once

#include "model/animation/ModelPose.h"

namespace marey::animation {

/// Whether the skeleton's own pose stands with its left and right alike, as a T-pose or an A-pose does. One that lies
/// in a heap along an axis, or was saved in mid-stride, does not. It must have arms and legs.
bool isBuiltStanding(const Skeleton &skeleton);

/// For a skeleton that is not: the mean of these poses, in which those that stand count most. There must be one.
Pose standingPose(const Skeleton &skeleton, std::span<const Pose> played);

} // namespace marey::animation
