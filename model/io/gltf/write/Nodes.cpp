#include "model/io/gltf/write/Nodes.h"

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

} // namespace

Nodes::Nodes(const eval::CompiledScene &compiled, const Rest &rest, const std::map<int, int> &shapes)
    : m_binding(everyNode(compiled))
{
    const Scene &scene = compiled.scene();
    eval::Frame first;
    first.evaluate(compiled, rest.frame().time());
    for (int node = 0; node < scene.nodeCount(); ++node) {
        const eval::CompiledNode &own = compiled.node(node);
        const assets::Origin &origin = own.source->origin;
        if (own.upright && origin)
            m_uprights[node] = *own.upright;
        else if (own.upright)
            m_axes[node] = own.upright->conjugate();
        else if (scene::isJoint(*own.source) && !origin && m_axes.contains(scene.parentOf(node)))
            m_axes[node] = m_axes[scene.parentOf(node)];
        if (own.blinks)
            m_blinking.push_back(node);
        const std::optional<int> size = shapes.contains(node) ? sizeSlot(*own.kind) : std::nullopt;
        if (size && (first.vector(node, *size) != Vector3::Ones() || isDriven(own, *size)))
            m_sized.emplace_back(node, *size);
        if (origin.mesh() && !origin.mesh()->morphNames.isEmpty() && compiled.entries()[node].visible)
            m_weights.push_back({node, m_weights.empty() ? 0 : m_weights.back().first + m_weights.back().count,
                                 static_cast<int>(origin.mesh()->morphNames.size())});
    }
    findStill(compiled, rest);
}

void Nodes::findStill(const eval::CompiledScene &compiled, const Rest &rest)
{
    animation::Pose resting;
    animation::ModelPose scratch;
    source(rest.frame().compiled()).pose(rest.frame().time(), {}, resting, scratch);
    source(compiled).pose(rest.frame().time(), {}, m_still, scratch);
    for (int node = 0; node < compiled.scene().nodeCount(); ++node) {
        const eval::CompiledNode &own = compiled.node(node);
        if (scene::isJoint(*own.source) || own.source->origin) {
            m_still.translations[node] = resting.translations[node];
            m_still.rotations[node] = resting.rotations[node];
            m_still.scales[node] = own.source->origin ? Vector3(&own.stillValues[scaleSlot]) : resting.scales[node];
        }
        m_still.rotations[node].coeffs() *= m_still.rotations[node].w() < 0 ? -1 : 1;
    }
    for (const auto &[node, first, count] : m_weights)
        std::copy_n(compiled.node(node).stillValues.end() - count, count, m_still.extras.begin() + first);
}

eval::EvaluatedPose Nodes::source(const eval::CompiledScene &compiled,
                                  const std::function<void(const eval::Frame &)> &watch) const
{
    eval::EvaluatedPose made(compiled, m_binding, eval::EvaluatedPose::Form::Local);
    made.onPose = [this, watch](const eval::Frame &frame, animation::Pose &pose) {
        // glTF has no visibility, and engines take a scale of zero for it.
        for (const int node : m_blinking)
            pose.scales[node] *= frame.value(node, visibleSlot) < 0.5 ? 0 : 1;
        if (!m_axes.empty())
            standUp(frame.compiled(), pose);
        for (const auto &[node, slot] : m_sized)
            pose.scales.push_back(frame.vector(node, slot));
        for (const auto &[node, upright] : m_uprights)
            pose.rotations[node] *= upright;
        pose.extras.clear();
        for (const auto &[node, first, count] : m_weights) {
            const auto end = static_cast<int>(frame.compiled().node(node).stillValues.size());
            for (int slot = end - count; slot < end; ++slot)
                pose.extras.push_back(frame.value(node, slot));
        }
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

Quaternion Nodes::axesOf(int node) const
{
    return m_axes.contains(node) ? m_axes.at(node) : Quaternion::Identity();
}

} // namespace marey::io::gltf
