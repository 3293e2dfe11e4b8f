#include "model/edit/nodes/Nodes.h"

#include "model/edit/nodes/Ids.h"
#include "model/edit/nodes/Values.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace marey::edit {

using namespace scene;

namespace {

/// Gives out texts that are no node's name or id.
class Namer
{
public:
    explicit Namer(const Scene &scene)
    {
        for (int index = 0; index < scene.nodeCount(); ++index)
            m_taken << scene.node(index).name << scene.node(index).id.text();
    }

    /// After "leg-2" comes "leg-3".
    QString take(const QString &wanted)
    {
        if (!m_taken.contains(wanted))
            return *m_taken.insert(wanted);
        static const QRegularExpression number(R"((?<=.)-\d+$)");
        const QString stem = QString(wanted).remove(number);
        const auto isTaken = [&](const QString &text) {
            return m_taken.contains(text) || (text == stem && stem != wanted);
        };
        return *m_taken.insert(unusedText(stem, isTaken));
    }

private:
    QSet<QString> m_taken;
};

/// Points the references to these nodes at their replacements; an empty one clears the reference.
NodePtr redirected(const NodePtr &node, const NodeKind &kind, const QHash<NodeId, NodeId> &replacements)
{
    std::optional<Node> changed;
    for (const auto &[key, value] : node->values) {
        const PropertySpec *spec = kind.property(key);
        if (!spec || spec->type != PropertyType::Reference)
            continue;
        const auto found = replacements.find(NodeId(std::get<QString>(value)));
        if (found == replacements.end())
            continue;
        if (!changed)
            changed = *node;
        if (found->isEmpty())
            changed->values.erase(key);
        else
            changed->values[key] = found->text();
    }
    return changed ? NodePtr(std::move(*changed)) : node;
}

QSet<ClipId> keptClips(const std::vector<NodePtr> &nodes)
{
    QSet<ClipId> clips;
    for (const NodePtr &node : nodes) {
        for (const Strip &strip : node->strips)
            clips << strip.clip;
        for (const ClipId &clip : node->unplayed)
            clips << clip;
    }
    return clips;
}

Result<NodeEdit> withNodes(const Scene &scene, const std::vector<NodePtr> &nodes, NodeIds made)
{
    const Result<Scene> result = scene.withNodes(nodes);
    if (!result)
        return Diagnostic{result.error().cause};
    return NodeEdit{*result, std::move(made)};
}

} // namespace

std::vector<int> topmost(const Scene &scene, const NodeIds &ids)
{
    std::vector<int> indices;
    for (const NodeId &id : ids)
        indices.push_back(scene.indexOf(id));
    std::ranges::sort(indices);
    std::vector<int> tops;
    for (const int index : indices) {
        if (index != Scene::noNode && (tops.empty() || index >= scene.subtreeEnd(tops.back())))
            tops.push_back(index);
    }
    return tops;
}

Result<NodeEdit> addNode(const Scene &scene, Node node)
{
    node.name = Namer(scene).take(node.name);
    node.id = NodeId(node.name);
    if (const Node *parent = scene.find(node.parent); parent && isConstraint(*parent))
        node.parent = parent->parent;
    std::vector<NodePtr> nodes = scene.nodes();
    nodes.emplace_back(std::move(node));
    return withNodes(scene, nodes, {nodes.back()->id});
}

Result<NodeEdit> duplicateNodes(const Scene &scene, const eval::Context &context, const NodeIds &ids)
{
    const std::vector<int> tops = topmost(scene, ids);
    Namer namer(scene);
    QHash<NodeId, NodeId> copies;
    NodeIds made;
    for (const int top : tops) {
        made.emplace_back(namer.take(scene.node(top).name));
        copies.insert(scene.node(top).id, made.back());
        for (int index = top + 1; index < scene.subtreeEnd(top); ++index)
            copies.insert(scene.node(index).id, NodeId(namer.take(scene.node(index).id.text())));
    }

    std::vector<NodePtr> nodes;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        nodes.push_back(scene.nodePtr(index));
        if (!copies.contains(scene.node(index).id))
            continue;
        Node copy = scene.node(index);
        copy.id = copies[copy.id];
        if (copies.contains(copy.parent))
            copy.parent = copies[copy.parent];
        else
            copy.name = copy.id.text();
        nodes.push_back(redirected(copy, context.catalog().kindOf(copy), copies));
    }
    return withNodes(scene, nodes, made);
}

Scene deleteNodes(const Scene &scene, const eval::Context &context, const NodeIds &ids)
{
    QHash<NodeId, NodeId> gone;
    for (const int top : topmost(scene, ids)) {
        for (int index = top; index < scene.subtreeEnd(top); ++index)
            gone.insert(scene.node(index).id, {});
    }
    std::vector<NodePtr> kept;
    for (const NodePtr &node : scene.nodes()) {
        if (!gone.contains(node->id))
            kept.push_back(redirected(node, context.catalog().kindOf(*node), gone));
    }
    const QSet<ClipId> orphans = keptClips(scene.nodes()) - keptClips(kept);
    std::vector<ClipPtr> clips = scene.clips();
    std::erase_if(clips, [&](const ClipPtr &clip) { return orphans.contains(clip->id); });
    return scene.withNodes(kept)->withClips(std::move(clips));
}

Scene setVisible(const Scene &scene, const eval::Context &context, const NodeIds &ids, bool visible)
{
    Scene result = scene;
    for (const NodeId &id : ids)
        result = setValue(result, context, id, "visible", visible);
    return result;
}

} // namespace marey::edit
