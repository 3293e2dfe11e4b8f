#include "model/io/gltf/Clips.h"

#include "model/animation/SampleMotion.h"
#include "model/io/Failure.h"
#include "model/io/gltf/Nodes.h"

#include <set>

namespace marey::io::gltf {

using namespace scene;

namespace {

/// Only these characters, each playing the clip and moved by nothing else.
Scene playingAlone(const Scene &scene, const ClipPtr &clip, const std::vector<int> &characters)
{
    std::vector<NodePtr> nodes;
    int end = 0;
    for (const int character : characters) {
        // One that hangs from another came with that.
        if (character < end)
            continue;
        end = scene.subtreeEnd(character);
        for (int index = character; index < end; ++index) {
            Node node = scene.node(index);
            node.parent = index == character ? NodeId() : node.parent;
            node.curves.clear();
            node.unplayed.clear();
            node.strips.assign(std::ranges::binary_search(characters, index) ? 1 : 0, {.clip = clip->id});
            for (const char *key : {"effector", "follow.path", "source"})
                node.values.erase(key);
            nodes.emplace_back(std::move(node));
        }
    }
    return *Scene().withTiming({clip->fps, clip->length()}).withClips({clip}).withNodes(nodes);
}

} // namespace

std::vector<std::pair<ClipPtr, std::vector<int>>> separateClips(const Scene &scene)
{
    std::map<ClipId, std::vector<int>> keepers;
    std::set<ClipId> played;
    for (const int character : charactersOf(scene)) {
        const Node &node = scene.node(character);
        std::set<ClipId> own(node.unplayed.begin(), node.unplayed.end());
        for (const Strip &strip : node.strips) {
            own.insert(strip.clip);
            played.insert(strip.clip);
        }
        for (const ClipId &clip : own)
            keepers[clip].push_back(character);
    }
    if (played.size() == 1)
        keepers.erase(*played.begin());
    std::vector<std::pair<ClipPtr, std::vector<int>>> found;
    for (const ClipPtr &clip : scene.clips()) {
        if (keepers.contains(clip->id))
            found.emplace_back(clip, std::move(keepers[clip->id]));
    }
    return found;
}

Animation clipAnimation(const Scene &scene, const Catalog &catalog, const ClipPtr &clip,
                        const std::vector<int> &characters, Progress &progress, double share, Warnings &warnings)
{
    const Scene alone = playingAlone(scene, clip, characters);
    const eval::CompiledScene compiled(alone, catalog);
    Asset unwritten;
    const Nodes nodes(unwritten, compiled, Rest(compiled, 0), {});
    Result<animation::Motion> motion =
        sampleMotion(nodes.source(compiled), {{0, clip->frameCount - 1}, clip->fps}, progress, share);
    if (!motion)
        throw Failure(motion.error());
    Warnings own;
    Animation made = animationOf(alone, nodes.still(), *std::move(motion), own);
    for (const Diagnostic &warning : own)
        warnings.push_back({.cause = warning.cause, .place = clip->name});

    std::vector<int> indices(alone.nodeCount());
    for (int node = 0; node < alone.nodeCount(); ++node)
        indices[node] = scene.indexOf(alone.node(node).id);
    for (Channel &channel : made.channels)
        channel.node = indices[channel.node];
    made.nodes = std::move(indices);
    return made;
}

} // namespace marey::io::gltf
