#pragma once

#include "model/animation/ModelPose.h"

namespace marey::animation {

/// Swaps left and right in the poses of a skeleton that stays as it is. Each bone moves from the reference pose as its
/// twin did, reflected along whichever of the model's axes the hips lie nearest to.
class PoseMirror
{
public:
    /// The skeleton must outlive it.
    explicit PoseMirror(const Skeleton &skeleton);

    /// Itself in the middle, and noBone on one side only. The rest is for bones that have a twin.
    int twinOf(int bone) const { return m_twins[bone]; }

    /// What a bone gets for its twin's.
    Quaternion rotation(int bone, const Quaternion &twins) const;
    Vector3 translation(int bone, const Vector3 &twins) const;
    Vector3 scale(int bone, const Vector3 &twins) const { return m_inner[bone].transpose().cwiseAbs2() * twins; }

    /// The same for a direction in the twin's own axes.
    Vector3 direction(int bone, const Vector3 &twins) const { return m_inner[bone].transpose() * twins; }

private:
    const Pose &m_reference;
    std::vector<int> m_twins;
    /// By bone, through the mirror: from its twin's parent's axes to its parent's, and from its own to its twin's.
    std::vector<kinematics::Matrix3> m_outer;
    std::vector<kinematics::Matrix3> m_inner;
};

} // namespace marey::animation
