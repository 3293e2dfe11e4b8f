#pragma once

#include "model/base/Result.h"
#include "model/base/Timing.h"
#include "model/scene/Annotations.h"
#include "model/scene/Node.h"
#include "model/scene/SharedVector.h"

#include <memory>
#include <span>

namespace marey::scene {

inline constexpr int maxNodes = 1'000'000;
inline constexpr int maxDepth = 1000;

/// A whole animation, as an immutable value: cheap to copy, and safe to read from any thread. The `with` functions
/// return a new Scene that shares all that they did not change.
///
/// Nodes are numbered depth first, so a parent comes before its children and a subtree is a run of indices. An index
/// holds only for one Scene; an id holds for ever.
class Scene
{
public:
    static constexpr int noNode = -1;

    Scene();

    const Timing &timing() const { return m_timing; }
    Scene withTiming(const Timing &timing) const;

    int nodeCount() const { return m_nodes.size(); }
    const Node &node(int index) const { return *m_nodes[index]; }
    const NodePtr &nodePtr(int index) const { return m_nodes[index]; }
    std::vector<NodePtr> nodes() const;
    /// noNode if there is none.
    int indexOf(const NodeId &id) const;
    /// Null if there is none.
    const Node *find(const NodeId &id) const;

    /// noNode at the top level.
    int parentOf(int index) const;
    /// The children in order; for noNode, the top level.
    std::span<const int> childrenOf(int index) const;
    /// One past the node's last descendant.
    int subtreeEnd(int index) const;

    /// Replaces the node that has this one's id and parent, in O(log n). An equal node changes nothing.
    Scene withNode(Node node) const;
    /// Replaces all nodes. They may come in any order; siblings keep theirs. Fails on a missing or repeated id, a
    /// missing parent, a cycle, or more than maxNodes or maxDepth; the failure's place is "nodes[i]".
    Result<Scene> withNodes(const std::vector<NodePtr> &nodes) const;

    const std::vector<ClipPtr> &clips() const { return *m_clips; }
    /// Empty if there is none.
    ClipPtr clip(const ClipId &id) const;
    /// Adds the clip, in place of any with its id.
    Scene withClip(ClipPtr clip) const;
    Scene withClips(std::vector<ClipPtr> clips) const;

    const Annotations &annotations() const { return *m_annotations; }
    Scene withAnnotations(Annotations annotations) const;

    /// The file's members that this version does not know.
    const QJsonObject &extra() const { return m_extra; }
    Scene withExtra(QJsonObject extra) const;

    /// Whether both have the same ids under the same parents in the same order. Instant unless withNodes came between.
    bool hasSameHierarchy(const Scene &other) const;
    /// The indices of this scene's nodes that `other` lacks or holds as a different object. Its cost follows their
    /// number unless withNodes came between.
    std::vector<int> nodesChangedFrom(const Scene &other) const;

    bool operator==(const Scene &other) const;

private:
    struct Hierarchy;

    Timing m_timing;
    SharedVector<NodePtr> m_nodes;
    std::shared_ptr<const Hierarchy> m_hierarchy;
    Shared<std::vector<ClipPtr>> m_clips;
    Shared<Annotations> m_annotations = Annotations();
    QJsonObject m_extra;
};

} // namespace marey::scene
