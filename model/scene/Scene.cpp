#include "model/scene/Scene.h"

#include <QHash>

#include <algorithm>

namespace marey::scene {

struct Scene::Hierarchy {
    QHash<NodeId, int> indices;
    std::vector<int> parents;
    std::vector<int> subtreeEnds;
    /// By index + 1, so that the top level comes first.
    std::vector<std::vector<int>> children{1};
};

namespace {

using ChildLists = std::vector<std::vector<int>>;

Diagnostic failure(int index, const QString &cause)
{
    return {.cause = cause, .place = QString("nodes[%1]").arg(index)};
}

/// The positions in `nodes` of each node's children, by its own position + 1.
Result<ChildLists> childLists(const std::vector<NodePtr> &nodes)
{
    QHash<NodeId, int> positions;
    for (int i = 0; i < std::ssize(nodes); ++i) {
        const NodeId &id = nodes[i]->id;
        if (id.isEmpty())
            return failure(i, "a node needs a name or an id");
        if (positions.contains(id))
            return failure(i,
                           QString("the id \"%1\" is used twice; give one node an \"id\" of its own").arg(id.text()));
        positions.insert(id, i);
    }
    ChildLists children(nodes.size() + 1);
    for (int i = 0; i < std::ssize(nodes); ++i) {
        const NodeId &parent = nodes[i]->parent;
        if (!parent.isEmpty() && !positions.contains(parent))
            return failure(i, QString("the parent \"%1\" of \"%2\" does not exist").arg(parent.text(), nodes[i]->name));
        children[positions.value(parent, Scene::noNode) + 1].push_back(i);
    }
    return children;
}

/// The positions in `nodes`, depth first.
Result<std::vector<int>> depthFirst(const std::vector<NodePtr> &nodes, const ChildLists &children)
{
    std::vector<int> order;
    std::vector<int> depths(nodes.size(), 0);
    std::vector<int> waiting(children[0].rbegin(), children[0].rend());
    for (const int top : waiting)
        depths[top] = 1;
    while (!waiting.empty()) {
        const int at = waiting.back();
        waiting.pop_back();
        if (depths[at] > maxDepth)
            return failure(
                at, QString("\"%1\" is nested more than %2 deep").arg(nodes[at]->name, QString::number(maxDepth)));
        order.push_back(at);
        waiting.insert(waiting.end(), children[at + 1].rbegin(), children[at + 1].rend());
        for (const int child : children[at + 1])
            depths[child] = depths[at] + 1;
    }
    if (const auto missed = std::ranges::find(depths, 0); missed != depths.end()) {
        const int at = static_cast<int>(missed - depths.begin());
        return failure(at, QString("the parents of \"%1\" form a cycle").arg(nodes[at]->name));
    }
    return order;
}

} // namespace

Scene::Scene() : m_hierarchy(std::make_shared<Hierarchy>()), m_clips(std::vector<ClipPtr>()) {}

Scene Scene::withTiming(const Timing &timing) const
{
    Scene copy = *this;
    copy.m_timing = timing;
    return copy;
}

std::vector<NodePtr> Scene::nodes() const
{
    std::vector<NodePtr> all;
    all.reserve(nodeCount());
    for (int i = 0; i < nodeCount(); ++i)
        all.push_back(m_nodes[i]);
    return all;
}

int Scene::indexOf(const NodeId &id) const
{
    return m_hierarchy->indices.value(id, noNode);
}

const Node *Scene::find(const NodeId &id) const
{
    const int index = indexOf(id);
    return index == noNode ? nullptr : &node(index);
}

int Scene::parentOf(int index) const
{
    return m_hierarchy->parents[index];
}

std::span<const int> Scene::childrenOf(int index) const
{
    return m_hierarchy->children[index + 1];
}

int Scene::subtreeEnd(int index) const
{
    return m_hierarchy->subtreeEnds[index];
}

Scene Scene::withNode(Node node) const
{
    const int index = indexOf(node.id);
    if (index == noNode || m_nodes[index]->parent != node.parent)
        qFatal("Scene::withNode cannot change the hierarchy");
    Scene copy = *this;
    if (node != *m_nodes[index])
        copy.m_nodes = m_nodes.with(index, std::move(node));
    return copy;
}

Result<Scene> Scene::withNodes(const std::vector<NodePtr> &nodes) const
{
    if (std::ssize(nodes) > maxNodes)
        return Diagnostic{QString("a scene can have at most %1 nodes, not %2").arg(maxNodes).arg(nodes.size())};
    const Result<ChildLists> children = childLists(nodes);
    if (!children)
        return children.error();
    const Result<std::vector<int>> order = depthFirst(nodes, *children);
    if (!order)
        return order.error();

    auto hierarchy = std::make_shared<Hierarchy>();
    hierarchy->children.resize(nodes.size() + 1);
    std::vector<NodePtr> sorted;
    for (const int position : *order) {
        const int index = static_cast<int>(sorted.size());
        const int parent = hierarchy->indices.value(nodes[position]->parent, noNode);
        sorted.push_back(nodes[position]);
        hierarchy->indices.insert(nodes[position]->id, index);
        hierarchy->parents.push_back(parent);
        hierarchy->children[parent + 1].push_back(index);
    }
    hierarchy->subtreeEnds.resize(sorted.size());
    for (int i = static_cast<int>(sorted.size()) - 1; i >= 0; --i) {
        const std::vector<int> &below = hierarchy->children[i + 1];
        hierarchy->subtreeEnds[i] = below.empty() ? i + 1 : hierarchy->subtreeEnds[below.back()];
    }

    Scene copy = *this;
    copy.m_nodes = SharedVector<NodePtr>(sorted);
    copy.m_hierarchy = std::move(hierarchy);
    return copy;
}

ClipPtr Scene::clip(const ClipId &id) const
{
    const auto found = std::ranges::find(clips(), id, [](const ClipPtr &held) { return held->id; });
    return found == clips().end() ? ClipPtr() : *found;
}

Scene Scene::withClip(ClipPtr clip) const
{
    std::vector<ClipPtr> all = clips();
    const auto found = std::ranges::find(all, clip->id, [](const ClipPtr &held) { return held->id; });
    if (found == all.end())
        all.push_back(std::move(clip));
    else
        *found = std::move(clip);
    return withClips(std::move(all));
}

Scene Scene::withClips(std::vector<ClipPtr> clips) const
{
    Scene copy = *this;
    copy.m_clips = std::move(clips);
    return copy;
}

Scene Scene::withAnnotations(Annotations annotations) const
{
    Scene copy = *this;
    if (annotations != *m_annotations)
        copy.m_annotations = std::move(annotations);
    return copy;
}

Scene Scene::withExtra(QJsonObject extra) const
{
    Scene copy = *this;
    copy.m_extra = std::move(extra);
    return copy;
}

bool Scene::hasSameHierarchy(const Scene &other) const
{
    return m_hierarchy == other.m_hierarchy ||
           (m_hierarchy->parents == other.m_hierarchy->parents && m_hierarchy->indices == other.m_hierarchy->indices);
}

std::vector<int> Scene::nodesChangedFrom(const Scene &other) const
{
    std::vector<int> changed;
    if (hasSameHierarchy(other)) {
        m_nodes.forEachUnshared(other.m_nodes, [&](int index) {
            if (!m_nodes[index].is(other.m_nodes[index]))
                changed.push_back(index);
        });
        return changed;
    }
    for (int index = 0; index < nodeCount(); ++index) {
        if (other.find(node(index).id) != &node(index))
            changed.push_back(index);
    }
    return changed;
}

bool Scene::operator==(const Scene &other) const
{
    return m_timing == other.m_timing && m_extra == other.m_extra && m_clips == other.m_clips &&
           m_annotations == other.m_annotations && hasSameHierarchy(other) &&
           std::ranges::all_of(nodesChangedFrom(other), [&](int index) { return node(index) == other.node(index); });
}

} // namespace marey::scene
