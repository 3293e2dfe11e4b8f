#include "model/sources/FadeRig.h"

#include <algorithm>

namespace marey::animation {

FadeRig::FadeRig(const Skeleton &skeleton, std::span<const std::vector<Pose>> motions) : m_skeleton(skeleton)
{
    findCarrier(motions);
    findLegs(motions);
}

void FadeRig::findCarrier(std::span<const std::vector<Pose>> motions)
{
    std::vector<bool> moves(m_skeleton.size());
    for (const std::vector<Pose> &poses : motions) {
        for (const Pose &pose : poses) {
            for (std::size_t bone = 0; bone < moves.size(); ++bone)
                moves[bone] = moves[bone] || (pose.translations[bone] - poses[0].translations[bone]).norm() > 1e-3;
        }
    }

    const auto travels = [&](int bone) { return moves[bone]; };
    m_hips = m_skeleton.humanoid.hips;
    for (int bone = 0; m_hips == noBone && bone < std::ssize(m_skeleton); ++bone) {
        if (!m_skeleton[bone].isTip() && travels(bone))
            m_hips = bone;
    }
    if (m_hips == noBone)
        m_hips = static_cast<int>(std::ranges::find_if(m_skeleton.bones, &Bone::isJoint) - m_skeleton.bones.begin());
    std::vector<int> chain;
    for (int bone = m_hips; bone != noBone; bone = m_skeleton[bone].parent)
        chain.insert(chain.begin(), bone);
    const auto highest = std::ranges::find_if(chain, travels);
    m_carrier = highest == chain.end()
                    ? *std::ranges::find_if(chain, [&](int bone) { return m_skeleton[bone].isJoint(); })
                    : *highest;
}

void FadeRig::findLegs(std::span<const std::vector<Pose>> motions)
{
    // Parts are named by hand too, so they need not form a leg.
    const auto isLeg = [&](const Limb &leg) {
        return leg.isWhole() && isWithin(m_skeleton, leg.end, leg.middle) &&
               isWithin(m_skeleton, leg.middle, leg.upper);
    };
    if (!std::ranges::all_of(m_skeleton.humanoid.legs, isLeg))
        return;
    std::vector<ModelPose> models;
    for (const std::vector<Pose> &poses : motions) {
        for (std::size_t at = 0; at < poses.size(); at += 4)
            models.emplace_back(m_skeleton, poses[at]);
    }
    m_planter.emplace(m_skeleton, models);
}

void FadeRig::move(const Quaternion &turn, const Vector3 &shift, Pose &pose, ModelPose &scratch) const
{
    scratch.set(m_skeleton, pose);
    for (int bone = 0; bone < std::ssize(m_skeleton); ++bone) {
        const bool isOtherRoot = m_skeleton[bone].isJoint() && m_skeleton.jointAbove(bone) == noBone &&
                                 !isWithin(m_skeleton, m_carrier, bone);
        if (bone == m_carrier || isOtherRoot)
            setInModel(m_skeleton, scratch, bone, turn * scratch.positions[bone] + shift,
                       turn * scratch.rotations[bone], pose);
    }
}

std::vector<Pose> posesOver(const PoseSource &source, Interval times)
{
    constexpr int count = 64;
    std::vector<Pose> poses(count);
    ModelPose scratch;
    for (int at = 0; at < count; ++at)
        source.pose(std::lerp(times.min, times.max, at / (count - 1.0)), {}, poses[at], scratch);
    return poses;
}

} // namespace marey::animation
