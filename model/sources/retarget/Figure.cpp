#include "model/sources/retarget/Figure.h"

#include "model/humanoid/ReferencePose.h"

namespace marey::animation::retarget {

namespace {

/// Its hand or foot, or else the furthest bone below it; noBone if it has no length.
int endOf(const Skeleton &rig, const Positions &pose, const Limb &limb)
{
    const int last = limb.middle != noBone ? limb.middle : limb.upper;
    int end = last;
    for (int bone = last; bone < std::ssize(rig) && isWithin(rig, bone, last); ++bone)
        end = (pose[bone] - pose[last]).norm() > (pose[end] - pose[last]).norm() ? bone : end;
    end = limb.end != noBone ? limb.end : end;
    return std::isnormal((pose[end] - pose[last]).norm()) ? end : noBone;
}

/// Each runs outwards from a part that is in an earlier one.
std::vector<std::vector<int>> chainsOf(const HumanoidMap &body)
{
    std::vector<std::vector<int>> chains{trunkOf(body), neckOf(body)};
    const int chest = chains[0].back();
    chains[1].insert(chains[1].begin(), chest);
    for (int side = 0; side < 2; ++side) {
        const Limb &arm = body.arms[side];
        const Limb &leg = body.legs[side];
        chains.push_back({chest, body.clavicles[side], arm.upper, arm.middle, arm.end});
        chains.push_back({body.hips, leg.upper, leg.middle, leg.end, leg.ball});
        for (const JointRow<3> &finger : body.fingers[side])
            chains.push_back({arm.end, finger[0], finger[1], finger[2]});
    }
    for (std::vector<int> &chain : chains)
        std::erase(chain, noBone);
    return chains;
}

/// Without the skin of any other body that stands beside the humanoid in the same rig.
std::vector<bool> ownSkin(const Skeleton &rig, std::vector<bool> hasSkin)
{
    if (hasSkin.empty())
        return hasSkin;
    // Copies of one character are all bound in the same place.
    const Positions pose = ModelPose(rig, rig.rest).positions;
    const HumanoidMap &body = rig.humanoid;
    const Vector3 middle = between(body.legs, pose);
    const double size = (between(body.arms, pose) - middle).norm() +
                        (pose[std::max(endOf(rig, pose, body.legs[0]), body.legs[0].upper)] - middle).norm();
    std::vector<bool> isAbove(rig.size());
    for (int bone = rig[body.hips].parent; bone != noBone; bone = rig[bone].parent)
        isAbove[bone] = true;
    for (int first = 0, end = 1; first < std::ssize(rig); first = end++) {
        if (isAbove[first])
            continue;
        while (end < std::ssize(rig) && rig[end].parent >= first)
            ++end;
        Eigen::AlignedBox3d box;
        for (int bone = first; bone < end; ++bone) {
            if (hasSkin[bone])
                box.extend(pose[bone]);
        }
        if (first != body.hips && !box.isEmpty() && box.diagonal().norm() > 0.6 * size &&
            onGround(box.center() - middle).norm() > 0.3 * size)
            std::fill(hasSkin.begin() + first, hasSkin.begin() + end, false);
    }
    return hasSkin;
}

Rehung hungAsABody(const Skeleton &rig, const std::vector<bool> &hasSkin)
{
    const ModelPose built(rig, rig.reference());
    HumanoidMap body = rig.humanoid;
    std::vector<Rehung::Link> links(rig.size());
    for (auto *limbs : {&body.arms, &body.legs}) {
        for (Limb &limb : *limbs) {
            limb.end = endOf(rig, built.positions, limb);
            if (limb.middle != noBone)
                continue;
            Vector3 whole = built.positions[limb.end] - built.positions[limb.upper];
            const auto add = [&](double share) {
                links.push_back(
                    {limb.upper, Rehung::leftOut, built.rotations[limb.upper].conjugate() * Vector3(share * whole)});
                return static_cast<int>(links.size()) - 1;
            };
            // The tip of a leg that is all one piece is at its toes.
            if (limbs == &body.legs && rig[limb.end].isTip()) {
                whole = whole.y() < 0 ? Vector3(0, whole.y(), 0) : whole;
                limb.end = add(1);
            }
            limb.middle = add(0.5);
        }
    }
    std::vector<int> wanted(links.size(), Rehung::leftOut);
    wanted[body.hips] = noBone;
    for (const std::vector<int> &chain : chainsOf(body)) {
        for (std::size_t at = 1; at < chain.size(); ++at) {
            if (wanted[chain[at]] == Rehung::leftOut)
                wanted[chain[at]] = chain[at - 1];
        }
    }
    std::vector<int> partAbove(rig.size(), noBone);
    for (int bone = 0; bone < std::ssize(links); ++bone) {
        links[bone].parent = wanted[bone];
        if (bone >= std::ssize(rig))
            continue;
        links[bone].bone = bone;
        const int parent = rig[bone].parent;
        if (parent != noBone)
            partAbove[bone] = wanted[parent] != Rehung::leftOut ? parent : partAbove[parent];
        if (partAbove[bone] != noBone && (wanted[bone] == Rehung::leftOut || wanted[bone] == partAbove[bone]))
            links[bone].parent = parent;
    }
    // Where fingers hang from the forearm, one of them stands for the hand, and the others go with it.
    for (const Limb &arm : body.arms) {
        for (int bone = 0; arm.middle < std::ssize(rig) && rig[arm.end].isJoint() && bone < std::ssize(rig); ++bone) {
            const auto distance = [&](int other) { return (built.positions[other] - built.positions[arm.end]).norm(); };
            if (links[bone].parent == arm.middle && !isWithin(rig, arm.end, bone) &&
                distance(bone) < 0.2 * distance(arm.middle))
                links[bone].parent = arm.end;
        }
    }
    if (!hasSkin.empty())
        gatherStrays(rig, hasSkin, links);
    return {rig, links, body};
}

} // namespace

Result<> requireHumanoid(const Skeleton &rig)
{
    const HumanoidMap &body = rig.humanoid;
    const Positions pose = ModelPose(rig, rig.reference()).positions;
    QStringList missing;
    if (body.hips == noBone)
        missing << "hips";
    for (const auto &[limbs, upper, end] :
         {std::tuple{&body.legs, "thigh", "ankle"}, {&body.arms, "upper arm", "hand"}}) {
        for (int side = 0; side < 2; ++side) {
            const Limb &limb = (*limbs)[side];
            if (limb.upper == noBone || endOf(rig, pose, limb) == noBone)
                missing << QString(side == 0 ? "left " : "right ") + (limb.upper == noBone ? upper : end);
        }
    }
    if (missing.isEmpty())
        return {};
    const QString last = missing.takeLast();
    return Diagnostic{"it is no humanoid: no joint is known to be the " +
                      (missing.isEmpty() ? last : missing.join(", ") + " or " + last)};
}

Figure::Figure(const Skeleton &rig, std::span<const Pose> played, const std::vector<bool> &hasSkin)
    : m_hung(hungAsABody(rig, ownSkin(rig, hasSkin))), m_skeleton(m_hung.skeleton), m_bones(rig.size(), noBone)
{
    std::vector<Pose> poses;
    for (const Pose &pose : rig.bindPose ? std::span<const Pose>() : played)
        poses.push_back(m_hung.poseOf({rig, pose}));
    const ReferencePose reference(m_hung.skeleton, poses, {});
    m_positions = reference.model.positions;
    m_offsets = reference.model.rotations;
    m_facing = reference.facing;
    m_skeleton.bindPose.reset();
    m_isPosed = !reference.isOwn;
    m_hasCompany = ownSkin(rig, hasSkin) != hasSkin;
    m_isPlaced.resize(m_skeleton.size());
    std::vector<int> holders;
    m_relaxed = m_skeleton.rest;
    for (int bone = 0; bone < std::ssize(m_skeleton); ++bone) {
        const auto &[joint, parent, offset] = m_hung.links[bone];
        m_relaxed.translations[bone] = m_positions[bone] - (parent == noBone ? Vector3::Zero() : m_positions[parent]);
        m_relaxed.rotations[bone] =
            parent == noBone ? Quaternion::Identity()
                             : m_offsets[parent] * reference.start.rotations[bone] * m_offsets[bone].conjugate();
        if (offset.isZero(0))
            m_bones[joint] = bone;
        if (parent == noBone || rig[joint].parent != m_hung.links[parent].bone ||
            !reference.start.translations[bone].isApprox(m_skeleton.rest.translations[bone], 1e-6))
            m_isPlaced[bone] = true;
        // It is placed against whatever the rig hangs it from.
        for (int above = rig[joint].parent; m_isPlaced[bone] && above != noBone; above = rig[above].parent)
            holders.push_back(above);
    }
    for (const int joint : holders) {
        if (m_bones[joint] != noBone)
            m_holders.push_back(m_bones[joint]);
    }
    m_skeleton.rest = {m_relaxed.translations, std::vector(m_skeleton.size(), Quaternion::Identity())};
}

Warnings warningsOf(const Figure &figure)
{
    Warnings warnings;
    if (figure.hasCompany())
        warnings.push_back({QString("the character has another body beside that of \"%1\", which stays as it is")
                                .arg(figure.skeleton()[0].name)});
    if (figure.isStiff(figure.body().legs[0]) || figure.isStiff(figure.body().legs[1]))
        warnings.push_back({"the character has no knees, so its legs swing straight and its feet may slide"});
    if (figure.isStiff(figure.body().arms[0]) || figure.isStiff(figure.body().arms[1]))
        warnings.push_back({"the character has no elbows, so its arms only point where the hands go"});
    return warnings;
}

bool Figure::isCongruent(const Figure &other) const
{
    std::array bodies{body(), other.body()};
    return std::ranges::equal(partsOf(bodies[0]), partsOf(bodies[1]), [&](const NamedPart &own, const NamedPart &twin) {
        if (*own.bone == noBone || *twin.bone == noBone)
            return *own.bone == *twin.bone;
        return (m_positions[*own.bone] - other.m_positions[*twin.bone]).norm() < 1e-4 * legLength();
    });
}

[[gnu::flatten]] void Figure::read(const ModelPose &rig, const Quaternion &turn, ModelPose &model) const
{
    model.resize(m_skeleton);
    for (int bone = 0; bone < std::ssize(m_skeleton); ++bone) {
        model.positions[bone] = turn * m_hung.positionOf(bone, rig);
        model.rotations[bone] = turn * rig.rotations[m_hung.links[bone].bone] * m_offsets[bone].conjugate();
    }
}

Pose Figure::start(const Skeleton &rig) const
{
    Pose pose = rig.reference();
    std::vector<bool> carries(rig.size());
    for (int joint = static_cast<int>(rig.size()) - 1; joint >= 0; --joint) {
        if (m_bones[joint] == noBone && !carries[joint]) {
            pose.translations[joint] = rig.rest.translations[joint];
            pose.rotations[joint] = rig.rest.rotations[joint];
        } else if (rig[joint].parent != noBone) {
            carries[rig[joint].parent] = true;
        }
    }
    return pose;
}

std::vector<bool> Figure::needed(std::vector<bool> isMoved) const
{
    for (const int bone : m_holders)
        isMoved[bone] = true;
    for (int bone = static_cast<int>(m_skeleton.size()) - 1; bone >= 0; --bone) {
        isMoved[bone] = isMoved[bone] || m_isPosed || m_isPlaced[bone];
        if (bone > 0 && isMoved[bone])
            isMoved[m_skeleton[bone].parent] = true;
    }
    return isMoved;
}

[[gnu::flatten]] void Figure::write(const Skeleton &rig, const ModelPose &model, const std::vector<bool> &isNeeded,
                                    Pose &local, ModelPose &scratch) const
{
    const Quaternion turn = yaw(m_facing);
    for (int joint = 0; joint < std::ssize(rig); ++joint) {
        const int bone = m_bones[joint];
        if (bone != noBone && !isNeeded[bone])
            continue;
        if (bone != noBone && rig[joint].isJoint()) {
            const Quaternion rotation = turn * model.rotations[bone] * m_offsets[bone];
            if (m_isPlaced[bone])
                setInModel(rig, scratch, joint, turn * model.positions[bone], rotation, local);
            else
                local.rotations[joint] = scratch.localRotation(rig, local, joint, rotation);
        }
        scratch.update(rig, local, joint);
    }
}

} // namespace marey::animation::retarget
