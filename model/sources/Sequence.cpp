#include "model/sources/Sequence.h"

#include "model/animation/Smooth.h"
#include "model/base/Timing.h"

namespace marey::animation {

namespace {

/// Radians. Nothing lowers the pelvis in a fade, so a foot falls short well before its knee would snap straight.
constexpr double fadeBend = 0.3;

/// Poses spread evenly over a part.
std::vector<Pose> posesOver(const Sequence::Part &part, int count)
{
    std::vector<Pose> poses(count);
    ModelPose scratch;
    for (int at = 0; at < count; ++at)
        part.source->pose(std::lerp(part.start, part.end, at / (count - 1.0)), {}, poses[at], scratch);
    return poses;
}

Vector3 sampleAt(const std::vector<Vector3> &samples, double share)
{
    const double index = std::clamp(share, 0.0, 1.0) * static_cast<double>(samples.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(index), samples.size() - 2);
    return samples[before] + (index - static_cast<double>(before)) * (samples[before + 1] - samples[before]);
}

} // namespace

Sequence::Sequence(const std::vector<Part> &parts) : m_skeleton(parts.front().source->skeleton())
{
    if (std::any_of(parts.begin() + 1, parts.end(), [](const Part &part) { return part.fade > 0 || part.linesUp; })) {
        findCarrier(parts);
        findLegs(parts);
    }
    m_parts.reserve(parts.size());
    for (const Part &part : parts)
        m_parts.push_back(part.linesUp && !m_parts.empty() ? linedUp(part) : Placed{part});
}

void Sequence::findCarrier(const std::vector<Part> &parts)
{
    std::vector<bool> moves(m_skeleton.size());
    for (const Part &part : parts) {
        const std::vector<Pose> poses = posesOver(part, 64);
        for (const Pose &pose : poses) {
            for (std::size_t bone = 0; bone < moves.size(); ++bone)
                moves[bone] = moves[bone] || (pose.translations[bone] - poses[0].translations[bone]).norm() > 1e-3;
        }
    }
    const auto travels = [&](int bone) { return moves[bone]; };
    const auto firstJoint = std::ranges::find_if(m_skeleton.bones, &Bone::isJoint) - m_skeleton.bones.begin();
    int centre = m_skeleton.humanoid.hips;
    for (int bone = 0; centre == noBone && bone < std::ssize(m_skeleton); ++bone) {
        if (!m_skeleton[bone].isTip() && travels(bone))
            centre = bone;
    }
    for (int bone = centre == noBone ? static_cast<int>(firstJoint) : centre; bone != noBone;
         bone = m_skeleton[bone].parent)
        m_chain.insert(m_chain.begin(), bone);
    const auto highest = std::ranges::find_if(m_chain, travels);
    const auto isJoint = [&](int bone) { return m_skeleton[bone].isJoint(); };
    m_carrier = highest == m_chain.end() ? *std::ranges::find_if(m_chain, isJoint) : *highest;
}

void Sequence::findLegs(const std::vector<Part> &parts)
{
    // Parts are named by hand too, so they need not form a leg.
    const auto isLeg = [&](const Limb &leg) {
        return leg.isWhole() && isWithin(m_skeleton, leg.end, leg.middle) &&
               isWithin(m_skeleton, leg.middle, leg.upper);
    };
    if (!std::ranges::all_of(m_skeleton.humanoid.legs, isLeg))
        return;
    std::vector<ModelPose> poses;
    for (const Part &part : parts)
        std::ranges::move(modelPoses(m_skeleton, posesOver(part, 16)), std::back_inserter(poses));
    m_planter.emplace(m_skeleton, poses);
}

BodyState Sequence::pose(double time, const Cues &, Pose &pose, ModelPose &scratch) const
{
    const auto startOf = [](const Placed &placed) { return placed.part.start; };
    const auto end = std::ranges::upper_bound(m_parts.begin() + 1, m_parts.end(), time + sameTime, {}, startOf);
    auto shown = end - 1;
    while (shown != m_parts.begin() && time + sameTime < shown->part.start + shown->part.fade)
        --shown;
    BodyState state = play(*shown, time, pose, scratch);
    if (shown + 1 == end)
        return state;
    for (++shown; shown != end; ++shown)
        fadeIn(*shown, time, pose, scratch);
    return {};
}

BodyState Sequence::play(const Placed &placed, double time, Pose &pose, ModelPose &scratch) const
{
    const BodyState state = placed.part.source->pose(time, {}, pose, scratch);
    if (placed.part.linesUp && !m_chain.empty())
        move(placed.turn, placed.shift, pose, scratch);
    return state;
}

void Sequence::fadeIn(const Placed &placed, double time, Pose &pose, ModelPose &scratch) const
{
    thread_local Pose incoming;
    thread_local ModelPose incomingWorld;
    const Skeleton &skeleton = m_skeleton;
    play(placed, time, incoming, incomingWorld);
    incomingWorld.set(skeleton, incoming);
    scratch.set(skeleton, pose);

    const double share = (time - placed.part.start) / placed.part.fade;
    const double weight = ease(share);
    const auto wanted = [&](int bone, const std::vector<Vector3> &detour) -> Vector3 {
        const Vector3 plain = (1 - weight) * scratch.positions[bone] + weight * incomingWorld.positions[bone];
        return detour.empty() ? plain : Vector3(plain + sampleAt(detour, share));
    };
    const Vector3 hips = wanted(m_chain.back(), placed.detours[0]);
    std::array<Vector3, 2> ankles{Vector3::Zero(), Vector3::Zero()};
    for (int side = 0; m_planter && side < 2; ++side)
        ankles[side] = wanted(m_planter->leg(side).joints.end, placed.detours[side + 1]);

    pose.blend(incoming, weight);
    scratch.set(skeleton, pose);
    move(Quaternion::Identity(), hips - scratch.positions[m_chain.back()], pose, scratch);
    if (!placed.part.linesUp || !m_planter)
        return;
    scratch.set(skeleton, pose);
    // The planter need not give back the very pose that it was handed, so it is eased in and out.
    incoming = pose;
    for (int side = 0; side < 2; ++side) {
        const FootTarget target{ankles[side], scratch.rotations[m_planter->leg(side).joints.end], 0, fadeBend};
        m_planter->plant(skeleton, side, target, incoming, scratch);
    }
    for (int side = 0; side < 2; ++side) {
        const Limb &leg = m_planter->leg(side).joints;
        for (const int bone : {leg.upper, leg.middle, leg.end})
            pose.rotations[bone] =
                pose.rotations[bone].slerp(ease(std::min(share, 1 - share), 0, 0.1), incoming.rotations[bone]);
    }
}

void Sequence::move(const Quaternion &turn, const Vector3 &shift, Pose &pose, ModelPose &scratch) const
{
    const Skeleton &skeleton = m_skeleton;
    scratch.set(skeleton, pose);
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const bool isOtherRoot =
            skeleton[bone].isJoint() && skeleton.jointAbove(bone) == noBone && !isWithin(skeleton, m_carrier, bone);
        if (bone != m_carrier && !isOtherRoot)
            continue;
        setInModel(skeleton, scratch, bone, turn * scratch.positions[bone] + shift, turn * scratch.rotations[bone],
                   pose);
    }
}

} // namespace marey::animation
