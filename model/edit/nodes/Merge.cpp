#include "model/edit/nodes/Merge.h"

#include "model/edit/Annotations.h"
#include "model/edit/Timing.h"
#include "model/edit/nodes/Ids.h"

#include <QSet>

namespace marey::edit {

using namespace scene;

namespace {

/// A new id for each added node, which is its old one if that is free.
QHash<NodeId, NodeId> newNodeIds(const Scene &scene, const Scene &added)
{
    QHash<NodeId, NodeId> ids;
    QSet<NodeId> given;
    for (int index = 0; index < added.nodeCount(); ++index) {
        const NodeId &old = added.node(index).id;
        const NodeId id(unusedText(old.text(), [&](const QString &text) {
            const NodeId tried(text);
            return scene.find(tried) || given.contains(tried) || (tried != old && added.find(tried));
        }));
        given.insert(id);
        ids.insert(old, id);
    }
    return ids;
}

/// A scene has one sound, and keeps its own.
Scene withAnnotationsOf(Scene scene, const Scene &added)
{
    for (const NamedPose &pose : added.annotations().poses) {
        if (std::ranges::count(scene.annotations().poses, pose) == 0)
            scene = addPose(scene, pose);
    }
    Annotations all = scene.annotations();
    std::ranges::copy_if(added.annotations().markers, std::back_inserter(all.markers), [&](const Marker &marker) {
        return std::ranges::count(scene.annotations().markers, marker) == 0;
    });
    std::ranges::stable_sort(all.markers, {}, &Marker::time);
    all.sound = all.sound ? all.sound : added.annotations().sound;
    return scene.withAnnotations(std::move(all));
}

void remap(Node &node, const NodeKind &kind, const QHash<NodeId, NodeId> &nodeIds, const QHash<ClipId, ClipId> &clipIds)
{
    node.id = nodeIds[node.id];
    node.parent = nodeIds.value(node.parent);
    for (Strip &strip : node.strips)
        strip.clip = clipIds.value(strip.clip, strip.clip);
    for (ClipId &clip : node.unplayed)
        clip = clipIds.value(clip, clip);
    for (auto &[key, value] : node.values) {
        const PropertySpec *spec = kind.property(key);
        if (spec && spec->type == PropertyType::Reference) {
            const NodeId target(std::get<QString>(value));
            value = nodeIds.value(target, target).text();
        }
    }
}

} // namespace

Result<MergeEdit> merge(const Scene &scene, const eval::Context &context, const Scene &added)
{
    const Result<Scene> timed = makeRoomFor(scene, added.timing());
    if (!timed)
        return timed.error();
    Scene result = *timed;

    QHash<ClipId, ClipId> clipIds;
    for (const ClipPtr &original : added.clips()) {
        Clip clip = *original;
        clip.id = clipIds[original->id] = unusedClipId(result, clip.id.text());
        result = result.withClip(std::move(clip));
    }

    QSet<QString> topNames;
    for (const int index : scene.childrenOf(Scene::noNode))
        topNames.insert(scene.node(index).name);
    const QHash<NodeId, NodeId> nodeIds = newNodeIds(scene, added);
    std::vector<NodePtr> nodes = scene.nodes();
    std::vector<NodeId> roots;
    for (int index = 0; index < added.nodeCount(); ++index) {
        Node node = added.node(index);
        remap(node, context.catalog().kindOf(node), nodeIds, clipIds);
        if (node.parent.isEmpty()) {
            node.name = unusedText(node.name, [&](const QString &name) { return topNames.contains(name); });
            roots.push_back(node.id);
        }
        nodes.emplace_back(std::move(node));
    }
    const Result<Scene> merged = withAnnotationsOf(result, added).withNodes(nodes);
    if (!merged)
        return merged.error();
    return MergeEdit{*merged, roots};
}

} // namespace marey::edit
