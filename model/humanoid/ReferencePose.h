#pragma once

#include "model/animation/ModelPose.h"

namespace marey::animation {

/// A humanoid standing with straight limbs, Y up and facing +Z, whatever pose and axes its skeleton was made in. Its
/// knees bend backwards and its elbows forwards, its palms face down, and its feet are flat and point ahead. It is in
/// model space, with the origin between the hip joints, so bones keep their own axes and scales.
struct ReferencePose {
    /// Radians: the arms below level, and each leg out from upright. Zeros give a T-pose.
    struct Spread {
        double arms = 0;
        double legs = 0;
    };

    /// With this many poses of a take, they tell how its joints hinge and its feet lie better than a rest pose does.
    static constexpr int tellingPoses = 24;

    /// The skeleton must have arms and legs. It starts from its bind pose; or from its rest pose, if that stands; or
    /// else from the mean of `played`.
    ReferencePose(const Skeleton &skeleton, std::span<const Pose> played, Spread spread);

    /// From the bone's axes.
    kinematics::Transform transformOf(int bone) const;

    /// Whether `start` is the skeleton's own pose.
    bool isOwn;
    Pose start;
    /// Radians about Y from +Z to the way that its own pose faces; 0 if that does not stand along Y.
    double facing = 0;
    ModelPose model;
};

} // namespace marey::animation
