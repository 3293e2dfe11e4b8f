#pragma once

#include "model/animation/PoseSource.h"
#include "model/eval/Frame.h"

namespace marey::eval {

/// The way out of a Scene: its joints as they show, with clips, walks, keys, limits and IK, as a source of poses.
///
/// The poses are rigid. Each bone is given in the axes of the one above it and each root in the world, with any scale
/// and any nodes between them worked in, and with the angles that its channels show. It is for one thread at a time.
class EvaluatedPose final : public animation::PoseSource
{
public:
    /// Where a bone starts: at a node's origin or, with a slot, at the point in its axes that lies there.
    struct Anchor {
        int node = 0;
        std::optional<int> slot;
    };

    /// The scene and the skeleton must outlive it. `anchors` are by bone. `toModel` turns the world.
    EvaluatedPose(const CompiledScene &compiled, const animation::Skeleton &skeleton, std::vector<Anchor> anchors,
                  const kinematics::Matrix3 &toModel = kinematics::Matrix3::Identity());

    const animation::Skeleton &skeleton() const override { return m_skeleton; }
    animation::BodyState pose(double time, const animation::Cues &cues, animation::Pose &pose,
                              animation::ModelPose &model) const override;

    /// That of the last pose.
    const Frame &frame() const { return m_frame; }
    /// Whether any pose so far has left out a scale of the joint.
    bool wasScaled(int bone) const { return m_scaled[bone]; }

private:
    const CompiledScene &m_compiled;
    const animation::Skeleton &m_skeleton;
    std::vector<Anchor> m_anchors;
    kinematics::Matrix3 m_toModel;
    mutable Frame m_frame;
    mutable std::vector<bool> m_scaled;
};

/// A linear map without its scale and any reflection. It keeps the direction of X, and of Y as far as it can; unlike a
/// polar decomposition, that does not flip from frame to frame.
kinematics::Matrix3 rigidAxes(const kinematics::Matrix3 &linear);

} // namespace marey::eval
