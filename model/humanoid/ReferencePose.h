#pragma once

#include "model/animation/ModelPose.h"

#include <span>

namespace marey::animation {

/// A humanoid standing with straight limbs, Y up and facing +Z, whatever pose and axes its skeleton was made in. It is
/// in model space, so bones keep their own axes and scales.
struct ReferencePose {
    /// Radians: the arms below level, and each leg out from upright. Zeros give a T-pose.
    struct Spread {
        double arms = 0;
        double legs = 0;
    };

    /// The skeleton must have arms and legs. If its own pose does not stand, as when its bones lie in a heap along one
    /// axis, the one of `played` that stands best is started from.
    ReferencePose(const Skeleton &skeleton, std::span<const Pose> played, Spread spread);

    /// From the bone's axes.
    kinematics::Transform transformOf(int bone) const;

    ModelPose model;
};

} // namespace marey::animation
