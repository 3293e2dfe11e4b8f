#include "model/eval/CompiledScene.h"

#include "model/scene/SceneChange.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

namespace {

/// `before` is the node's earlier compilation, if its curves can still be used.
void bindCurves(CompiledNode &compiled, const Scene &scene, const Catalog &catalog, const CompiledNode *before)
{
    const auto compile = [&](const CurvePtr &curve) {
        for (std::size_t i = 0; before && i < before->curves.size(); ++i) {
            if (before->curves[i].source.is(curve))
                return before->curves[i].curve;
        }
        return std::make_shared<const CompiledCurve>(*curve, scene.timing().length, catalog);
    };
    for (const auto &[name, curve] : compiled.source->curves) {
        const ChannelSpec *channel = compiled.kind->channel(name);
        if (!channel || curve->muted || !isAnimatable(compiled.kind->propertyOf(*channel)))
            continue;
        compiled.curves.push_back({channel->slot, compiled.capture.captures(channel->slot),
                                   compiled.kind->propertyOf(*channel).valid, curve, compile(curve)});
        compiled.hasRotationCurves |= isRotationSlot(channel->slot);
    }
}

void bindJoint(CompiledNode &compiled)
{
    const NodeKind &kind = *compiled.kind;
    const Node &node = *compiled.source;
    compiled.joint.order = RotationOrder::fromName(kind.get<QString>(node, "order"));
    if (kind.property("up") && kind.get<QString>(node, "up") == "z")
        compiled.upright = fromAngles({-90, 0, 0});
    if (!kind.property("joint"))
        return;
    const JointType type = jointTypeFromName(kind.get<QString>(node, "joint"));
    compiled.joint.type = type;
    compiled.joint.frame = fromAngles(toVector(kind.get<Vec3>(node, "frame")));
    if (type != JointType::Ball && type != JointType::Gimbal) {
        const char *motion = type == JointType::Hinge ? "angle" : type == JointType::Prismatic ? "slide" : "glide";
        compiled.jointSlots = {kind.slot("axis"), kind.slot(motion), kind.slot("tip")};
    }
}

std::shared_ptr<const CompiledNode> compileNode(const Scene &scene, const Catalog &catalog, int index,
                                                const CompiledNode *before)
{
    auto compiled = std::make_shared<CompiledNode>();
    compiled->source = scene.nodePtr(index);
    compiled->kind = &catalog.kindOf(scene.node(index));
    for (const ChannelSpec &channel : compiled->kind->channels())
        compiled->stillValues.push_back(compiled->kind->stillValue(scene.node(index), channel));
    compiled->capture = CapturedJoint(scene, *compiled->kind, index);
    bindCurves(*compiled, scene, catalog, before);
    bindJoint(*compiled);
    return compiled;
}

} // namespace

CompiledScene::CompiledScene(Scene scene, const Catalog &catalog, const CompiledScene *previous)
    : m_scene(std::move(scene)), m_catalog(&catalog)
{
    const bool sameLength = previous && previous->m_scene.timing().length == m_scene.timing().length;
    const bool sameCaptures = previous && !SceneChange(previous->m_scene, m_scene).captures;
    const QString visibleKey = "visible";

    m_entries.reserve(m_scene.nodeCount());
    for (int index = 0; index < m_scene.nodeCount(); ++index) {
        const Node &node = m_scene.node(index);
        const int was = !sameLength ? Scene::noNode : sameCaptures ? index : previous->m_scene.indexOf(node.id);
        const CompiledNode *before = was == Scene::noNode ? nullptr : &previous->node(was);
        const bool unchanged = before && before->source.get() == &node && (sameCaptures || jointKey(node).isEmpty());

        Entry entry{.node = unchanged ? previous->m_entries[was].node : compileNode(m_scene, catalog, index, before),
                    .parent = m_scene.parentOf(index),
                    .firstValue = static_cast<int>(m_stillValues.size())};
        entry.visible = entry.node->kind->get<bool>(node, visibleKey) &&
                        (entry.parent == Scene::noNode || m_entries[entry.parent].visible);
        entry.rotations.resize(entry.node->capture.takes().size());
        m_stillValues.insert(m_stillValues.end(), entry.node->stillValues.begin(), entry.node->stillValues.end());
        m_entries.push_back(std::move(entry));
    }
    for (int index = 0; index < m_scene.nodeCount(); ++index) {
        if (!m_scene.node(index).strips.empty())
            bindRotations(index, previous);
    }
}

void CompiledScene::bindRotations(int character, const CompiledScene *previous)
{
    struct Users {
        std::vector<RotationTable::Column> columns;
        std::vector<TableColumn *> bindings;
    };
    std::map<const Clip *, Users> byClip;
    for (int index = character; index < m_scene.subtreeEnd(character); ++index) {
        const CapturedJoint &capture = node(index).capture;
        for (int take = 0; take < std::ssize(capture.takes()); ++take) {
            if (!capture.takes()[take].turns())
                continue;
            Users &users = byClip[capture.takes()[take].clip.get()];
            users.columns.push_back({capture, take});
            users.bindings.push_back(&m_entries[index].rotations[take]);
        }
    }
    for (auto &[clip, users] : byClip) {
        const RotationTable *table = tableFor(std::move(users.columns), previous);
        for (int column = 0; column < std::ssize(users.bindings); ++column)
            *users.bindings[column] = {table, column};
    }
}

const RotationTable *CompiledScene::tableFor(std::vector<RotationTable::Column> columns, const CompiledScene *previous)
{
    const auto fits = [&](const std::shared_ptr<const RotationTable> &table) { return table->holds(columns); };
    if (const auto own = std::ranges::find_if(m_tables, fits); own != m_tables.end())
        return own->get();
    if (previous) {
        if (const auto old = std::ranges::find_if(previous->m_tables, fits); old != previous->m_tables.end())
            return m_tables.emplace_back(*old).get();
    }
    return m_tables.emplace_back(std::make_shared<const RotationTable>(std::move(columns))).get();
}

} // namespace marey::eval
