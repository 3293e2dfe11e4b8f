#include "model/humanoid/RecogniseModel.h"

#include "model/humanoid/JointName.h"
#include "model/humanoid/Recognise.h"
#include "model/humanoid/Rehung.h"

namespace marey::animation {

namespace {

HumanoidMap recognisedIn(const Rehung &hung, const std::vector<ModelPose> &played, bool stands)
{
    std::vector<Positions> poses;
    for (const ModelPose &pose : played) {
        poses.emplace_back();
        for (int bone = 0; bone < std::ssize(hung.links); ++bone)
            poses.back().push_back(hung.positionOf(bone, pose));
    }
    HumanoidMap body = recogniseHumanoid(hung.skeleton, poses,
                                         stands ? ModelPose(hung.skeleton, hung.skeleton.rest).positions : Positions());
    for (const NamedPart &part : partsOf(body))
        *part.bone = *part.bone == noBone ? noBone : hung.links[*part.bone].bone;
    return body;
}

/// The joints of a neck are about evenly spaced. A last one close above the one before is only a marker in the skull.
void dropCrown(const Skeleton &rig, const Positions &pose, HumanoidMap &body)
{
    const std::vector<int> neck = neckOf(body);
    const auto step = [&](std::size_t back) {
        return (pose[neck[neck.size() - back]] - pose[neck[neck.size() - back - 1]]).norm();
    };
    const int next = body.head + 1;
    if (neck.size() < 3 || neck.back() != body.head || JointName(rig[body.head].name).stem.endsWith(u"head") ||
        step(1) > 0.7 * step(2) || (next < std::ssize(rig) && rig[next].parent == body.head && !rig[next].isTip()))
        return;
    body.head = neck[neck.size() - 2];
    std::ranges::replace(body.upperNeck, body.head, noBone);
}

/// Without the branches that move no skin.
Rehung withoutControls(const Skeleton &rig, std::vector<bool> isKept)
{
    std::vector<Rehung::Link> links(rig.size());
    for (int bone = static_cast<int>(rig.size()) - 1; bone >= 0; --bone) {
        const int parent = rig[bone].parent;
        links[bone] = {
            bone, isKept[bone] || (parent != noBone && rig[bone].isTip() && isKept[parent]) ? parent : Rehung::leftOut};
        if (isKept[bone] && parent != noBone)
            isKept[parent] = true;
    }
    return {rig, links, {}};
}

/// Only the bones with skin, each hung from its neighbour.
Rehung gathered(const Skeleton &rig, const std::vector<bool> &hasSkin)
{
    std::vector<Rehung::Link> links(rig.size());
    for (int bone = 0; bone < std::ssize(rig); ++bone)
        links[bone].bone = bone;
    gatherStrays(rig, hasSkin, links);
    return {rig, links, {}};
}

/// Whether each of its limbs moves some skin, and so is no chain of controls.
bool isFleshed(const Skeleton &rig, const HumanoidMap &body, const std::vector<bool> &hasSkin)
{
    const auto carries = [&](const Limb &limb) {
        for (int bone = limb.upper; bone < std::ssize(rig) && isWithin(rig, bone, limb.upper); ++bone) {
            if (hasSkin[bone] && (bone == limb.upper || rig[bone].parent == limb.upper))
                return true;
        }
        return false;
    };
    return body.hasArms() && body.hasLegs() && std::ranges::all_of(body.arms, carries) &&
           std::ranges::all_of(body.legs, carries);
}

/// A leg that ends with no foot takes the joint with skin, outside the body, that stands where it ends.
void findLooseFeet(const Skeleton &rig, const Positions &pose, const std::vector<bool> &hasSkin, HumanoidMap &body)
{
    for (Limb &leg : body.legs) {
        if (!leg.isWhole() || (rig[leg.end].isJoint() && hasSkin[leg.end]) || leg.ball != noBone)
            continue;
        const Vector3 &end = pose[leg.end];
        double nearest = 0.3 * leg.length(pose);
        for (int bone = 0; bone < std::ssize(rig); ++bone) {
            const double distance = (pose[bone] - end).norm();
            if (hasSkin[bone] && distance < nearest && !isWithin(rig, bone, body.hips) &&
                !isWithin(rig, body.hips, bone)) {
                nearest = distance;
                leg.end = bone;
            }
        }
    }
}

/// A branch with no fork, by its first joint and its tip.
struct Stick {
    int joint;
    int tip;
};

std::vector<Stick> sticksOf(const Skeleton &rig)
{
    std::vector<int> children(rig.size());
    for (const Bone &bone : rig.bones) {
        if (bone.parent != noBone)
            ++children[bone.parent];
    }
    std::vector<Stick> sticks;
    for (int tip = 0; tip < std::ssize(rig); ++tip) {
        int joint = tip;
        while (rig[joint].parent != noBone && children[rig[joint].parent] == 1)
            joint = rig[joint].parent;
        if (rig[tip].isTip() && tip - joint <= 2 && rig[joint].parent != noBone)
            sticks.push_back({joint, tip});
    }
    return sticks;
}

/// For a toy whose legs, and perhaps arms, are one bone each. Its legs are the twins that reach lowest, and its arms
/// those that start well above them.
HumanoidMap withStiffLimbs(const Skeleton &rig, const Positions &pose, HumanoidMap body)
{
    constexpr std::size_t mostSticks = 40;
    const std::vector<Stick> sticks = sticksOf(rig);
    std::vector<std::array<Stick, 2>> pairs;
    for (const Stick &left : sticks.size() > mostSticks ? std::span<const Stick>() : sticks) {
        for (const Stick &right : sticks) {
            const Vector3 apart = pose[left.joint] - pose[right.joint];
            if (rig[left.joint].parent == rig[right.joint].parent && apart.x() > 0.98 * apart.norm() && apart.x() > 0)
                pairs.push_back(JointName(rig[left.joint].name).side == Side::Right ? std::array{right, left}
                                                                                    : std::array{left, right});
        }
    }
    if (pairs.size() < (body.hasArms() ? 1U : 2U))
        return body;
    std::ranges::sort(pairs, {}, [&](const std::array<Stick, 2> &pair) { return pose[pair[0].joint].y(); });
    const auto [hip, sole] = pairs[0][0];
    const int shoulder = body.hasArms() ? body.arms[0].upper : pairs[1][0].joint;
    const Vector3 leg = pose[hip] - pose[sole];
    const Vector3 trunk = pose[shoulder] - pose[hip];
    if (leg.y() < 0.8 * leg.norm() || trunk.y() < 0.3 * leg.y() || std::abs(trunk.z()) > trunk.y())
        return body;
    for (int side = 0; side < 2; ++side) {
        const auto limbOf = [&](const Stick &stick) {
            return Limb{stick.joint, noBone, stick.tip - stick.joint == 2 ? stick.joint + 1 : noBone};
        };
        body.legs[side] = limbOf(pairs[0][side]);
        if (!body.arms[side].isWhole())
            body.arms[side] = limbOf(pairs[1][side]);
    }
    const int fork = commonAncestor(rig, body.arms[0].upper, body.arms[1].upper);
    body.hips = commonAncestor(rig, hip, shoulder);
    body.chest = fork == body.hips ? noBone : fork;
    for (const auto &[joint, tip] : sticks) {
        if (body.head == noBone && rig[joint].parent == fork && pose[tip].y() > pose[shoulder].y() &&
            joint != body.arms[0].upper && joint != body.arms[1].upper)
            body.head = tip - 1;
    }
    return body;
}

/// A mirrored armature has its names on the wrong sides. The toes tell which way a body faces.
bool hasSidesSwapped(const Skeleton &rig, const HumanoidMap &body)
{
    if (!body.hasLegs() || !body.hasArms())
        return false;
    const Positions pose = ModelPose(rig, rig.reference()).positions;
    const Vector3 forward = forwardOf(body, pose);
    return std::ranges::all_of(body.legs, [&](const Limb &leg) {
        int toe = leg.ball != noBone ? leg.ball : leg.end;
        toe += toe + 1 < std::ssize(rig) && rig[toe + 1].parent == toe ? 1 : 0;
        const Vector3 foot = pose[toe] - pose[leg.end];
        const bool stands = (pose[leg.upper] - pose[leg.end]).y() > 0.8 * leg.length(pose);
        return stands && -foot.dot(forward) > std::max(0.5 * foot.norm(), 0.1 * leg.length(pose));
    });
}

HumanoidMap partsIn(const Skeleton &rig, std::span<const Pose> played, const std::vector<bool> &hasSkin)
{
    const std::vector<ModelPose> poses = modelPoses(rig, played);
    HumanoidMap body = recognisedIn(Rehung(rig), poses, false);
    if (std::ranges::count(hasSkin, true) == 0)
        return body;
    const Positions built = ModelPose(rig, rig.reference()).positions;
    const auto isGood = [&](const HumanoidMap &found) {
        return isFleshed(rig, found, hasSkin) && between(found.arms, built).y() > between(found.legs, built).y();
    };
    const auto takes = [&](const HumanoidMap &found) {
        body = isGood(found) ? found : body;
        return isGood(found);
    };
    if (!isGood(body) && !takes(recognisedIn(withoutControls(rig, hasSkin), poses, true)))
        takes(recognisedIn(gathered(rig, hasSkin), poses, true));
    if (!body.hasLegs())
        return withStiffLimbs(rig, built, body);
    findLooseFeet(rig, built, hasSkin, body);
    dropCrown(rig, built, body);
    return body;
}

} // namespace

HumanoidMap recogniseModel(const Skeleton &rig, std::span<const Pose> played, const std::vector<bool> &hasSkin)
{
    HumanoidMap body = partsIn(rig, played, hasSkin);
    if (hasSidesSwapped(rig, body)) {
        const auto swap = [](auto &...sides) { (std::swap(sides[0], sides[1]), ...); };
        swap(body.legs, body.arms, body.clavicles, body.fingers);
    }
    return body;
}

} // namespace marey::animation
