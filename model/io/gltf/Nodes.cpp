#include "model/io/gltf/Nodes.h"

#include "model/io/Failure.h"

#include <numeric>

namespace marey::io::gltf {

using namespace kinematics;
using namespace scene;

namespace {

eval::Binding everyNode(const eval::CompiledScene &compiled)
{
    std::vector<int> nodes(compiled.entries().size());
    std::iota(nodes.begin(), nodes.end(), 0);
    return {compiled.scene(), compiled.catalog(), nodes, [](int) { return Scene::noNode; }};
}

/// In single precision; empty for glTF's default, which need not be written.
std::vector<double> unlessDefault(const Eigen::VectorXd &value, const Eigen::VectorXd &usual, const QString &node)
{
    const Eigen::VectorXf narrow = value.cast<float>();
    if (!narrow.allFinite())
        throw Failure({.cause = "its place or size is beyond glTF's numbers", .place = node});
    return (narrow - usual.cast<float>()).isZero(1e-12F) ? std::vector<double>()
                                                         : std::vector<double>(narrow.begin(), narrow.end());
}

} // namespace

Nodes::Nodes(Asset &asset, const eval::CompiledScene &compiled, const Rest &rest, const std::map<int, int> &meshes)
    : m_binding(everyNode(compiled))
{
    const Scene &scene = compiled.scene();
    eval::Frame first;
    first.evaluate(compiled, rest.frame().time());
    for (int node = 0; node < scene.nodeCount(); ++node) {
        const eval::CompiledNode &own = compiled.node(node);
        if (own.upright)
            m_axes[node] = own.upright->conjugate();
        else if (scene::isJoint(*own.source) && m_axes.contains(scene.parentOf(node)))
            m_axes[node] = m_axes[scene.parentOf(node)];
        const std::optional<int> size = meshes.contains(node) ? sizeSlot(*own.kind) : std::nullopt;
        if (size && (first.vector(node, *size) != Vector3::Ones() || isDriven(own, *size)))
            m_sized.emplace_back(node, *size);
    }

    animation::Pose resting;
    animation::ModelPose scratch;
    source(rest.frame().compiled()).pose(first.time(), {}, resting, scratch);
    source(compiled).pose(first.time(), {}, m_still, scratch);
    for (int node = 0; node < scene.nodeCount(); ++node) {
        if (scene::isJoint(scene.node(node))) {
            m_still.translations[node] = resting.translations[node];
            m_still.rotations[node] = resting.rotations[node];
            m_still.scales[node] = resting.scales[node];
        }
        m_still.rotations[node].coeffs() *= m_still.rotations[node].w() < 0 ? -1 : 1;
        const QString &name = scene.node(node).name;
        tinygltf::Node added;
        added.name = name.isEmpty() ? "node" : name.toStdString();
        added.translation = unlessDefault(m_still.translations[node], Vector3::Zero(), name);
        added.rotation = unlessDefault(m_still.rotations[node].coeffs(), Quaternion::Identity().coeffs(), name);
        added.scale = unlessDefault(m_still.scales[node], Vector3::Ones(), name);
        added.mesh = meshes.contains(node) ? meshes.at(node) : -1;
        asset.addNode(std::move(added), scene.parentOf(node));
    }
    for (const auto &[node, slot] : m_sized) {
        tinygltf::Node shape;
        shape.name = asset.model.nodes[node].name + "_shape";
        shape.mesh = std::exchange(asset.model.nodes[node].mesh, -1);
        shape.scale = unlessDefault(m_still.scales[asset.model.nodes.size()], Vector3::Ones(), scene.node(node).name);
        asset.addNode(std::move(shape), node);
    }
}

eval::EvaluatedPose Nodes::source(const eval::CompiledScene &compiled,
                                  const std::function<void(const eval::Frame &)> &watch) const
{
    eval::EvaluatedPose made(compiled, m_binding, eval::EvaluatedPose::Form::Local);
    made.onPose = [this, watch](const eval::Frame &frame, animation::Pose &pose) {
        if (!m_axes.empty())
            standUp(frame.compiled(), pose);
        for (const auto &[node, slot] : m_sized)
            pose.scales.push_back(frame.vector(node, slot));
        if (watch)
            watch(frame);
    };
    return made;
}

void Nodes::standUp(const eval::CompiledScene &compiled, animation::Pose &pose) const
{
    for (const auto &[node, axes] : m_axes) {
        // A character's own turn and the change of its axes cancel out.
        if (!compiled.node(node).upright) {
            pose.rotations[node] *= axes;
            pose.scales[node] = axes.conjugate().toRotationMatrix().array().abs().round().matrix() * pose.scales[node];
        }
        for (const int child : compiled.scene().childrenOf(node)) {
            pose.translations[child] = axes.conjugate() * pose.translations[child];
            pose.rotations[child] = axes.conjugate() * pose.rotations[child];
        }
    }
}

Transform Nodes::world(const eval::Frame &frame, int node) const
{
    Transform world = frame.world(node);
    return m_axes.contains(node) ? world.rotate(m_axes.at(node)) : world;
}

} // namespace marey::io::gltf
