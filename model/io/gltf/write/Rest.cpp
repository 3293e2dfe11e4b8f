#include "model/io/gltf/write/Rest.h"

#include "model/eval/looks/DrawableCollector.h"

namespace marey::io::gltf {

using namespace scene;

namespace {

Scene atRest(const eval::CompiledScene &moving)
{
    std::vector<NodePtr> nodes;
    for (const eval::CompiledScene::Entry &entry : moving.entries()) {
        const eval::CompiledNode &compiled = *entry.node;
        Node node = *compiled.source;
        node.strips.clear();
        std::erase_if(node.curves, [&](const auto &curve) {
            const ChannelSpec *channel = compiled.kind->channel(curve.first);
            return channel && isMotion(compiled, channel->slot);
        });
        std::erase_if(node.values, [](const auto &value) {
            return value.first == u"scale" || value.first == u"effector" || value.first == u"target" ||
                   value.first == u"follow.path" || value.first == u"source" || value.first == u"retarget.source" ||
                   value.first == u"show.mannequin" || value.first.startsWith(u"limits.");
        });
        if (compiled.blinks)
            node.values.erase("visible");
        if (sizeSlot(*compiled.kind))
            node.values["size"] = Vec3{1, 1, 1};
        nodes.emplace_back(std::move(node));
    }
    return *moving.scene().withNodes(nodes);
}

} // namespace

std::optional<int> sizeSlot(const NodeKind &kind)
{
    const PropertySpec *size = kind.property("size");
    return size && size->type == PropertyType::Vector3 ? std::optional(kind.slot("size")) : std::nullopt;
}

bool isMotion(const eval::CompiledNode &node, int slot)
{
    const auto within = [slot](int first, int count) { return slot >= first && slot < first + count; };
    const std::optional<int> size = sizeSlot(*node.kind);
    const std::optional<eval::JointSlots> &joint = node.jointSlots;
    return slot <= visibleSlot || node.kind->channels()[slot].name.startsWith(morphKey({})) ||
           (size && within(*size, 3)) ||
           (joint && (within(joint->axis, 3) || within(joint->motion, joint->motionCount)));
}

bool isDriven(const eval::CompiledNode &node, int slot)
{
    return std::ranges::any_of(std::array{slot, slot + 1, slot + 2}, [&](int part) {
        return node.capture.captures(part) || std::ranges::count(node.curves, part, &eval::BoundCurve::slot) > 0;
    });
}

Rest::Rest(const eval::CompiledScene &moving, double time)
    : m_compiled(atRest(moving), moving.catalog()),
      m_meshes(eval::bindMeshes(moving)),
      m_isCovered(eval::coveredJoints(moving, m_meshes))
{
    eval::DrawableCollector collector(moving.catalog());
    m_frame.evaluate(m_compiled, time);
    m_drawables = collector.collect(m_frame);
    std::erase_if(m_drawables.capsules, [&](const eval::Capsule &capsule) {
        return isJoint(moving.scene().node(capsule.node)) && !isBareJoint(capsule.node);
    });

    // A collector hands out the same mesh again unless what makes it has changed. Plugins draw theirs anew each time.
    std::map<int, const geometry::Mesh *> meshes;
    for (const eval::MeshInstance &instance : m_drawables.meshes)
        meshes[instance.node] = instance.mesh.get();
    eval::Frame later;
    later.evaluate(m_compiled, time + 1 / moving.scene().timing().fps);
    for (const eval::MeshInstance &instance : collector.collect(later).meshes) {
        const bool simulated = moving.catalog().simulatedKind(moving.scene().node(instance.node).type) != nullptr;
        if (!simulated && meshes[instance.node] != instance.mesh.get())
            m_deforming.push_back(instance.node);
    }
}

bool Rest::isBareJoint(int node) const
{
    const Node &own = m_compiled.scene().node(node);
    return isJoint(own) && !own.origin && !m_isCovered[node];
}

} // namespace marey::io::gltf
