#include "model/humanoid/PoseMirror.h"

#include "model/humanoid/Recognise.h"

namespace marey::animation {

PoseMirror::PoseMirror(const Skeleton &skeleton)
    : m_reference(skeleton.reference()), m_twins(findTwins(skeleton, skeleton.humanoid))
{
    using kinematics::Matrix3;
    const ModelPose model(skeleton, m_reference);
    int axis = 0;
    if (const HumanoidMap &body = skeleton.humanoid; body.hasLegs())
        (model.positions[body.legs[0].upper] - model.positions[body.legs[1].upper]).cwiseAbs().maxCoeff(&axis);
    const Matrix3 reflection = Matrix3::Identity() - 2 * Vector3::Unit(axis) * Vector3::Unit(axis).transpose();

    const auto axesOf = [&](int bone) {
        return (bone == noBone ? skeleton.upright : model.rotations[bone]).toRotationMatrix();
    };
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const int twin = m_twins[bone] == noBone ? bone : m_twins[bone];
        m_outer.emplace_back(axesOf(skeleton[bone].parent).transpose() * reflection * axesOf(skeleton[twin].parent));
        m_inner.emplace_back(axesOf(twin).transpose() * reflection * axesOf(bone));
    }
}

Quaternion PoseMirror::rotation(int bone, const Quaternion &twins) const
{
    // Two reflections are a rotation, so each may be negated into one.
    using kinematics::Matrix3;
    return (Quaternion(Matrix3(-m_outer[bone])) * twins * Quaternion(Matrix3(-m_inner[bone]))).normalized();
}

Vector3 PoseMirror::translation(int bone, const Vector3 &twins) const
{
    return m_reference.translations[bone] + m_outer[bone] * (twins - m_reference.translations[m_twins[bone]]);
}

} // namespace marey::animation
