#pragma once

#include "model/base/Result.h"
#include "model/humanoid/Rehung.h"

namespace marey::animation::retarget {

/// Fails, naming what is missing, unless the rig has hips, two legs and two arms. A limb may be a single bone.
Result<> requireHumanoid(const Skeleton &rig);

/// A humanoid rig in the one form that retargeting knows. Its parts hang from each other as a body's do, from the hips
/// at bone 0, and it rests in the T-pose of ReferencePose with no bone turned. So a rotation means the same on any
/// figure.
class Figure
{
public:
    /// The rig must pass requireHumanoid. `played` are as for ReferencePose. `hasSkin` is by its bone, or empty.
    Figure(const Skeleton &rig, std::span<const Pose> played, const std::vector<bool> &hasSkin = {});

    const Skeleton &skeleton() const { return m_skeleton; }
    const HumanoidMap &body() const { return m_skeleton.humanoid; }
    /// Of the T-pose.
    const Positions &positions() const { return m_positions; }
    /// The pose that the rig was built in, for the bones that a motion does not move.
    const Pose &relaxed() const { return m_relaxed; }
    /// Radians about Y from +Z to the way that the rig faces.
    double facing() const { return m_facing; }
    double legLength() const { return (body().legs[0].length(m_positions) + body().legs[1].length(m_positions)) / 2; }
    double armLength() const { return (body().arms[0].length(m_positions) + body().arms[1].length(m_positions)) / 2; }
    /// The rig has no knee or elbow there, and the figure's must stay straight.
    bool isStiff(const Limb &limb) const { return !m_skeleton[limb.middle].isJoint(); }
    /// The rig holds a second body, which is left out.
    bool hasCompany() const { return m_hasCompany; }
    /// Whether both have the same parts in the same places.
    bool isCongruent(const Figure &other) const;

    /// The bone that stands for one of the rig's, or noBone.
    int boneFor(int rigBone) const { return m_bones[rigBone]; }
    /// From the axes of the bone in the rig, without its scale, to its axes here.
    const Quaternion &offset(int bone) const { return m_offsets[bone]; }

    /// The figure as the rig is posed, after `turn`.
    void read(const ModelPose &rig, const Quaternion &turn, ModelPose &model) const;
    /// By bone: whether posing the rig needs it, if just these leave their relaxed pose.
    std::vector<bool> needed(std::vector<bool> isMoved) const;
    /// The rig's reference pose, with what is no part of the body left at rest.
    Pose start(const Skeleton &rig) const;
    /// Poses the rig, turned to its facing. `local` and `scratch` must start in that pose.
    void write(const Skeleton &rig, const ModelPose &model, const std::vector<bool> &isNeeded, Pose &local,
               ModelPose &scratch) const;

private:
    Rehung m_hung;
    Skeleton m_skeleton;
    Positions m_positions;
    Pose m_relaxed;
    double m_facing;
    std::vector<Quaternion> m_offsets;
    std::vector<int> m_bones;
    /// By bone: the rig has it elsewhere than under its parent here, so its translation is written too.
    std::vector<bool> m_isPlaced;
    /// The bones that the rig hangs those from.
    std::vector<int> m_holders;
    /// The rig was not built standing, so every bone is written.
    bool m_isPosed;
    bool m_hasCompany;
};

/// Of legs with no knees, arms with no elbows, and a second body.
Warnings warningsOf(const Figure &figure);

} // namespace marey::animation::retarget
