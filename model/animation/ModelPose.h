#pragma once

#include "model/animation/Skeleton.h"

namespace marey::animation {

/// A Pose in model space: the axes of the character itself, with Y up. This is forward kinematics.
struct ModelPose {
    ModelPose() = default;
    ModelPose(const Skeleton &skeleton, const Pose &local) { set(skeleton, local); }

    /// Allocates only the first time.
    void set(const Skeleton &skeleton, const Pose &local);
    /// Makes room for the skeleton, for a caller that then updates only the bones that it needs.
    void resize(const Skeleton &skeleton);
    /// Works out one bone again from its parent.
    void update(const Skeleton &skeleton, const Pose &local, int bone);

    /// From a move in model space to the change in the bone's translation that makes it.
    Matrix3 toParent(const Skeleton &skeleton, int bone) const;
    /// The local rotation that gives the bone this one in model space. It must be up to date with `local`.
    Quaternion localRotation(const Skeleton &skeleton, const Pose &local, int bone, const Quaternion &rotation) const;

    /// By bone.
    Positions positions;
    std::vector<Quaternion> rotations;
    /// What its own scale and those above it do to its axes before that rotation. Empty if the pose has no scales. A
    /// mirrored bone has all three axes reversed here, so its rotation is still that of its skin.
    std::vector<Matrix3> stretches;
};

/// Gives the bone this position and rotation in model space. `model` must hold it and its parent.
void setInModel(const Skeleton &skeleton, const ModelPose &model, int bone, const Vector3 &position,
                const Quaternion &rotation, Pose &local);

std::vector<ModelPose> modelPoses(const Skeleton &skeleton, std::span<const Pose> poses);

} // namespace marey::animation
