#include "model/io/FitToSkin.h"

#include "model/humanoid/ReferencePose.h"

namespace marey::io {

using namespace kinematics;
using namespace scene;
using Eigen::Vector3f;

namespace {

/// Towards the middle of the points, as far as they reach; zero if they lie all round.
Vector3f tipAmong(const std::vector<Vector3f> &points)
{
    Vector3f middle = Vector3f::Zero();
    float reachOfAll = 0;
    for (const Vector3f &point : points) {
        middle += point / static_cast<float>(points.size());
        reachOfAll = std::max(reachOfAll, point.norm());
    }
    if (!(middle.norm() > 0.15F * reachOfAll))
        return Vector3f::Zero();
    const Vector3f way = middle.normalized();
    const auto reach = [&](const Vector3f &point) { return point.dot(way); };
    return reach(std::ranges::max(points, {}, reach)) * way;
}

double radiusAbout(const std::vector<Vector3f> &points, const Vector3f &end)
{
    constexpr std::size_t mostMeasured = 400;
    std::vector<double> distances;
    for (std::size_t at = 0; at < points.size(); at += 1 + points.size() / mostMeasured) {
        const float share = std::clamp(points[at].dot(end) / std::max(end.squaredNorm(), 1e-30F), 0.0F, 1.0F);
        const double distance = (points[at] - share * end).norm();
        distances.push_back(std::isfinite(distance) ? distance : 0);
    }
    return animation::quantile(std::move(distances), 0.5);
}

} // namespace

SkinFitter::SkinFitter(const Scene &scene, const Catalog &catalog) : m_points(scene.nodeCount())
{
    // A scene may show one large mesh thousands of times.
    constexpr std::size_t mostPoints = 2'000'000;
    std::size_t taken = 0;
    const eval::CompiledScene compiled(scene.withClips({}), catalog);
    eval::Frame frame;
    frame.evaluate(compiled, 0);
    for (const eval::BoundMesh &bound : eval::bindMeshes(compiled)) {
        int carrier = bound.node;
        while (carrier != Scene::noNode && !isJoint(scene.node(carrier)))
            carrier = scene.parentOf(carrier);
        std::vector<Eigen::AffineCompact3f> toJoints;
        toJoints.reserve(bound.inverseBinds.size());
        for (const Transform &inverseBind : bound.inverseBinds)
            toJoints.emplace_back(inverseBind.cast<float>());
        for (const assets::Surface &surface : bound.mesh->surfaces) {
            const bool isSkinned = !bound.joints.empty() && surface.influencesEach > 0;
            if (!isSkinned && carrier == Scene::noNode)
                continue;
            taken += surface.vertices.size();
            if (taken > mostPoints)
                continue;
            const Eigen::AffineCompact3f toCarrier =
                (isSkinned ? Transform::Identity() : frame.world(carrier).inverse() * frame.world(bound.node))
                    .cast<float>();
            for (std::size_t vertex = 0; vertex < surface.vertices.size(); ++vertex) {
                const std::uint32_t owner = surface.ownerOf(vertex);
                const Vector3f point = (isSkinned ? toJoints[owner] : toCarrier) * surface.vertices[vertex].position;
                if (point.cwiseAbs().sum() < 1e15F)
                    m_points[isSkinned ? bound.joints[owner] : carrier].push_back(point);
            }
        }
    }
}

std::vector<bool> SkinFitter::skinnedBones(const eval::Binding &binding) const
{
    std::vector<bool> hasSkin(binding.skeleton().size());
    for (int bone = 0; bone < std::ssize(hasSkin); ++bone)
        hasSkin[bone] = !binding.skeleton()[bone].isTip() && !m_points[binding.nodeOf(bone)].empty();
    return hasSkin;
}

Scene SkinFitter::withBones(Scene scene) const
{
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (m_points[index].empty() || !isJoint(scene.node(index)))
            continue;
        Node joint = scene.node(index);
        Vector3f end = Vector3f::Zero();
        bool isLast = true;
        for (const int child : scene.childrenOf(index)) {
            const Node &below = scene.node(child);
            isLast = isLast && !isJoint(below);
            if (isJoint(below) && below.values.contains("translation")) {
                const Vector3f start = toVector(std::get<Vec3>(below.values.at("translation"))).cast<float>();
                end = start.norm() > end.norm() ? start : end;
            }
        }
        if (isLast)
            end = tipAmong(m_points[index]);
        if (isLast && !end.isZero(0))
            joint.values["tip"] = toValue(end.cast<double>());
        joint.values["radius"] = radiusAbout(m_points[index], end);
        scene = scene.withNode(std::move(joint));
    }
    return scene;
}

Scene SkinFitter::withSoles(Scene scene, const eval::Binding &binding) const
{
    const animation::Skeleton &skeleton = binding.skeleton();
    if (!skeleton.humanoid.hasLegs() || !skeleton.humanoid.hasArms())
        return scene;
    const animation::ReferencePose pose(skeleton, binding.playedPoses(), {});
    for (const animation::Limb &leg : skeleton.humanoid.legs) {
        const Vector3 &ankle = pose.model.positions[leg.end];
        const auto reach = [&](int bone) { return animation::onGround(pose.model.positions[bone] - ankle).norm(); };
        std::vector<Vector3> points;
        int last = leg.end;
        for (int bone = leg.end; bone < std::ssize(skeleton) && isWithin(skeleton, bone, leg.end); ++bone) {
            if (skeleton[bone].isTip() || !isJoint(scene.node(binding.nodeOf(bone))))
                continue;
            last = skeleton[bone].parent == last || reach(bone) > reach(last) ? bone : last;
            const Transform toModel = pose.transformOf(bone);
            for (const Vector3f &point : m_points[binding.nodeOf(bone)])
                points.emplace_back(toModel * point.cast<double>());
        }
        if (points.empty())
            continue;
        const Vector3 forward = reach(last) > 0.02 * leg.length(pose.model.positions)
                                    ? animation::onGround(pose.model.positions[last] - ankle).normalized()
                                    : Vector3::UnitZ();
        const auto ahead = [&](const Vector3 &point) { return (point - ankle).dot(forward); };
        Vector3 toe = ankle + std::max(ahead(std::ranges::max(points, {}, ahead)), 1.01 * reach(last)) * forward;
        toe.y() = std::ranges::min(points, {}, [](const Vector3 &point) { return point.y(); }).y();
        Node joint = scene.node(binding.nodeOf(last));
        if (const Vector3 tip = pose.transformOf(last).inverse() * toe; tip.allFinite())
            joint.values["tip"] = toValue(tip);
        scene = scene.withNode(std::move(joint));
    }
    return scene;
}

} // namespace marey::io
