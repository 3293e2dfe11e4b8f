#include "model/sources/retarget/Body.h"

namespace marey::animation::retarget {

namespace {

using Eigen::Vector3f;

bool goesByWeights(const Skin &skin, const assets::Surface &surface)
{
    return skin.bones.size() > 1 && surface.influencesEach > 0;
}

Skeleton evened(Skeleton rig)
{
    const ModelPose model(rig, rig.reference());
    for (int bone = rig[rig.humanoid.hips].parent; bone != noBone && !rig.rest.scales.empty();
         bone = rig[bone].parent) {
        const Vector3 up = model.rotations[bone].conjugate() * Vector3::UnitY();
        for (Pose *pose : {&rig.rest, rig.bindPose ? &*rig.bindPose : &rig.rest}) {
            Vector3 &scale = pose->scales[bone];
            if (scale.cwiseAbs().minCoeff() < 0.9999 * scale.cwiseAbs().maxCoeff())
                scale = scale.cwiseSign() * scale.cwiseProduct(up).norm();
        }
    }
    return rig;
}

std::vector<Pose> scaledAs(const Skeleton &rig, std::span<const Pose> played)
{
    std::vector<Pose> poses(played.begin(), played.end());
    for (Pose &pose : poses)
        pose.scales = rig.rest.scales;
    return poses;
}

kinematics::Transform hipsOf(const Skeleton &rig)
{
    const ModelPose model(rig, rig.reference());
    const int hips = rig.humanoid.hips;
    kinematics::Transform made(Eigen::Translation3d(model.positions[hips]) * model.rotations[hips]);
    if (!model.stretches.empty())
        made.linear() *= model.stretches[hips];
    return made;
}

/// With its elbows and knees bent, which tells a Planter their axes.
std::array<ModelPose, 1> bentPose(const Figure &figure)
{
    Pose pose = figure.skeleton().rest;
    for (int side = 0; side < 2; ++side) {
        pose.rotations[figure.body().legs[side].middle] = fromRotationVector(Vector3::UnitX());
        pose.rotations[figure.body().arms[side].middle] = yaw(side == 0 ? -1 : 1);
    }
    return {ModelPose(figure.skeleton(), pose)};
}

/// The vertices of a figure in its T-pose, sorted by what they belong to.
class Flesh
{
public:
    Flesh(const Skeleton &rig, const Figure &figure, std::span<const Skin> skins)
        : byPart(figure.skeleton().size()),
          m_figure(figure),
          m_built(rig, rig.reference()),
          m_limbs{figure.body().legs[0], figure.body().legs[1], figure.body().arms[0], figure.body().arms[1]}
    {
        HumanoidMap body = figure.body();
        m_parts.assign(byPart.size(), {noBone, 0});
        for (const NamedPart &part : partsOf(body)) {
            if (*part.bone != noBone)
                m_parts[*part.bone].first = *part.bone;
        }
        for (int bone = 0; bone < std::ssize(m_parts); ++bone) {
            const int parent = figure.skeleton()[bone].parent;
            if (m_parts[bone].first == noBone)
                m_parts[bone] = {m_parts[parent].first, m_parts[parent].second + 1};
            const auto holds = [&](const Limb &limb) {
                return isWithin(figure.skeleton(), bone,
                                figure.skeleton()[limb.end].isJoint() ? limb.end
                                : figure.isStiff(limb)                ? limb.upper
                                                                      : limb.middle);
            };
            m_ends.push_back(std::ranges::find_if(m_limbs, holds) - m_limbs.begin());
        }
        for (const Skin &skin : skins)
            add(skin);
    }

    /// Of the feet and then the hands. What a hand holds is no part of it, unless the hand is such a piece itself.
    Sole soleOf(std::size_t end) const
    {
        std::vector<Sole::Vertex> vertices = m_skinned[end];
        if (vertices.empty() || end < 2)
            vertices.insert(vertices.end(), m_rigid[end].begin(), m_rigid[end].end());
        return {vertices.empty() ? jointsOf(m_limbs[end], end < 2) : vertices, end < 2};
    }

    /// About the start of each part.
    std::vector<std::vector<Vector3f>> byPart;

private:
    /// What a point that goes with this bone adds to a vertex of the limb's Sole.
    Sole::Vertex shareOf(const Limb &limb, int bone, const Vector3 &point) const
    {
        const Positions &pose = m_figure.positions();
        const bool isToe = limb.ball != noBone && isWithin(m_figure.skeleton(), bone, limb.ball);
        Sole::Vertex vertex = Sole::Vertex::Zero();
        vertex.segment<3>(isWithin(m_figure.skeleton(), bone, limb.end) ? 3 : 0) =
            ((isToe ? pose[limb.ball] : point) - pose[limb.end]).cast<float>();
        if (isToe)
            vertex.tail<3>() = (point - pose[limb.ball]).cast<float>();
        return vertex;
    }

    std::vector<Sole::Vertex> jointsOf(const Limb &limb, bool isFoot) const
    {
        const Positions &pose = m_figure.positions();
        const double length = limb.length(pose);
        Vector3 heel = pose[limb.end] - 0.04 * length * Vector3::UnitZ();
        std::vector<Sole::Vertex> vertices;
        for (int bone = limb.end; bone < std::ssize(pose) && isWithin(m_figure.skeleton(), bone, limb.end); ++bone) {
            vertices.push_back(shareOf(limb, bone, pose[bone]));
            heel.y() = std::min(heel.y(), pose[bone].y());
        }
        if (isFoot)
            vertices.push_back(shareOf(limb, limb.end, heel));
        return vertices;
    }

    void add(const Skin &skin)
    {
        std::vector<int> bones;
        std::vector<kinematics::Transform> palette;
        for (std::size_t place = 0; place < skin.bones.size(); ++place) {
            const int joint = skin.bones[place];
            const int bone = bones.emplace_back(joint == noBone ? noBone : m_figure.boneFor(joint));
            kinematics::Transform &toPose = palette.emplace_back(skin.toBones[place]);
            if (bone != noBone && !m_built.stretches.empty())
                toPose.affine() = m_built.stretches[joint] * toPose.affine();
            if (bone != noBone)
                toPose.prerotate(m_figure.offset(bone)).pretranslate(m_figure.positions()[bone]);
        }
        for (const assets::Surface &surface : skin.mesh->surfaces) {
            const bool isSkinned = goesByWeights(skin, surface);
            const assets::Influence whole{0, 1};
            for (std::size_t at = 0; at < surface.vertices.size(); ++at) {
                const std::span influences =
                    isSkinned
                        ? std::span(surface.influences).subspan(at * surface.influencesEach, surface.influencesEach)
                        : std::span(&whole, 1);
                const std::size_t first = isSkinned ? 1 : 0;
                const int owner = bones[first + influences[0].joint];
                if (owner == noBone)
                    continue;
                const std::size_t end = m_ends[owner];
                Vector3 point = Vector3::Zero();
                Sole::Vertex vertex = Sole::Vertex::Zero();
                for (const auto &[joint, weight] : influences) {
                    const std::size_t place = first + (bones[first + joint] == noBone ? influences[0].joint : joint);
                    const Vector3 moved = palette[place] * surface.vertices[at].position.cast<double>();
                    point += weight * moved;
                    if (end < m_limbs.size() && weight > 0)
                        vertex += weight * shareOf(m_limbs[end], bones[place], moved);
                }
                if (!(point.norm() < 100 * m_figure.legLength()))
                    continue;
                if (end < m_limbs.size())
                    (isSkinned ? m_skinned : m_rigid)[end].push_back(vertex);
                // Hair, tails and skirts hang on longer chains than twist joints do, and give way.
                if (const auto [part, depth] = m_parts[owner]; depth <= 2)
                    byPart[part].emplace_back((point - m_figure.positions()[part]).cast<float>());
            }
        }
    }

    const Figure &m_figure;
    ModelPose m_built;
    std::array<Limb, 4> m_limbs;
    /// By bone: the part that it goes with and how many bones lie between; the limb whose Sole it moves, or one past
    /// them.
    std::vector<std::pair<int, int>> m_parts;
    std::vector<std::size_t> m_ends;
    std::array<std::vector<Sole::Vertex>, 4> m_skinned;
    std::array<std::vector<Sole::Vertex>, 4> m_rigid;
};

} // namespace

std::vector<bool> skinnedBones(const Skeleton &rig, std::span<const Skin> skins)
{
    std::vector<bool> hasSkin(rig.size());
    for (const Skin &skin : skins) {
        for (const assets::Surface &surface : skin.mesh->surfaces) {
            for (std::size_t at = 0; at < surface.vertices.size(); ++at) {
                if (const int bone = skin.bones[goesByWeights(skin, surface) ? 1 + surface.ownerOf(at) : 0];
                    bone != noBone)
                    hasSkin[bone] = true;
            }
        }
    }
    return hasSkin;
}

Body::Body(Skeleton own, std::span<const Pose> played, std::span<const Skin> skins)
    : rig(std::move(own)),
      even(evened(rig)),
      stretch(hipsOf(rig) * hipsOf(even).inverse()),
      figure(even, scaledAs(even, played), skinnedBones(rig, skins)),
      legs(figure.skeleton(), bentPose(figure)),
      arms(figure.skeleton(), bentPose(figure), figure.body().arms)
{
    const Flesh flesh(even, figure, skins);
    const HumanoidMap &body = figure.body();
    std::vector<int> solid = trunkOf(body);
    solid.push_back(body.head);
    std::vector<double> radii;
    for (int side = 0; side < 2; ++side) {
        feet[side] = flesh.soleOf(side);
        hands[side] = flesh.soleOf(2 + side);
        solid.insert(solid.end(), {body.legs[side].upper, body.legs[side].middle});
        for (const Vector3f &point : flesh.byPart[body.arms[side].middle])
            radii.push_back(point.tail<2>().norm());
    }
    forearmRadius = radii.empty() ? 0 : quantile(std::move(radii), 0.3);
    for (const int bone : solid) {
        if (bone != noBone && !flesh.byPart[bone].empty())
            hulls.emplace_back(bone, flesh.byPart[bone], bone != body.head);
    }
    for (const int bone : trunkOf(body)) {
        const Hull *hull = hullOf(bone);
        const auto across = [&](const Vector3 &way) { return hull->reach(way) + hull->reach(-way); };
        girth = std::max(
            girth, hull ? std::sqrt(across(Vector3::UnitX()) * across(Vector3::UnitZ())) / figure.legLength() : 0);
    }
}

const Hull *Body::hullOf(int bone) const
{
    const auto found = std::ranges::find(hulls, bone, &Hull::bone);
    return found == hulls.end() ? nullptr : &*found;
}

} // namespace marey::animation::retarget
