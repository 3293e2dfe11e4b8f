#pragma once

#include "model/animation/PoseSource.h"
#include "model/eval/Frame.h"
#include "model/eval/characters/Binding.h"

namespace marey::eval {

/// The way out of a Scene: its nodes as they show, with clips, walks, keys, limits and IK, as a source of poses. It is
/// for one thread at a time.
class EvaluatedPose final : public animation::PoseSource
{
public:
    enum class Form {
        /// Each bone is given in the axes of the one above it and each root in the world, with any scale and any nodes
        /// between them worked in, and with the angles that its channels show. The model pose is set too.
        Rigid,
        /// Each bone has its node's own translation, rotation and scale, without a character's turn upright. One that a
        /// path carries has them against its parent in the tree, and loses any shear.
        Local,
    };

    /// The scene and the binding must outlive it. `toModel` turns the world of a rigid pose.
    EvaluatedPose(const CompiledScene &compiled, const Binding &binding, Form form = Form::Rigid,
                  const kinematics::Matrix3 &toModel = kinematics::Matrix3::Identity());

    const animation::Skeleton &skeleton() const override { return m_binding.skeleton(); }
    animation::BodyState pose(double time, const animation::Cues &cues, animation::Pose &pose,
                              animation::ModelPose &model) const override;

    /// That of the last pose.
    const Frame &frame() const { return m_frame; }
    /// Whether any rigid pose so far has left out a scale of the joint.
    bool wasScaled(int bone) const { return m_scaled[bone]; }

    /// If set, it is shown each pose, which it may amend, with the frame that gave it.
    std::function<void(const Frame &, animation::Pose &)> onPose;

private:
    void readRigid(animation::Pose &pose, animation::ModelPose &model) const;
    void readLocal(animation::Pose &pose) const;

    const CompiledScene &m_compiled;
    const Binding &m_binding;
    Form m_form;
    kinematics::Matrix3 m_toModel;
    mutable Frame m_frame;
    mutable std::vector<bool> m_scaled;
};

/// A linear map without its scale and any reflection. It keeps the direction of X, and of Y as far as it can; unlike a
/// polar decomposition, that does not flip from frame to frame.
kinematics::Matrix3 rigidAxes(const kinematics::Matrix3 &linear);

} // namespace marey::eval
