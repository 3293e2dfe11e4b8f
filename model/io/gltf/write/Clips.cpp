#include "model/io/gltf/write/Clips.h"

#include "model/animation/SampleMotion.h"
#include "model/eval/travel/Travel.h"
#include "model/io/Failure.h"
#include "model/io/gltf/write/OwnKeys.h"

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
            for (const char *key :
                 {"effector", "target", "follow.path", "source", "reduced", "show.mannequin", "retarget.source"})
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
    const auto isModel = [&](int character) { return static_cast<bool>(scene.node(character).origin); };
    if (played.size() == 1 && std::ranges::none_of(keepers[*played.begin()], isModel))
        keepers.erase(*played.begin());
    std::vector<std::pair<ClipPtr, std::vector<int>>> found;
    for (const ClipPtr &clip : scene.clips()) {
        if (keepers.contains(clip->id))
            found.emplace_back(clip, std::move(keepers[clip->id]));
    }
    return found;
}

Animation clipAnimation(const Originals &originals, const eval::CompiledScene &whole, const ClipPtr &clip,
                        const std::vector<int> &characters, Progress &progress, double share, Warnings &warnings)
{
    if (std::optional<Animation> original =
            characters.size() == 1 ? originalOf(originals, whole, *clip, characters[0]) : std::nullopt)
        return *std::move(original);
    const Scene &scene = whole.scene();
    const Scene alone = playingAlone(scene, clip, characters);
    const eval::CompiledScene compiled(alone, whole.catalog());
    const Nodes nodes(compiled, Rest(compiled, 0), {});
    Result<animation::Motion> motion =
        sampleMotion(nodes.source(compiled), {{0, clip->frameCount - 1}, clip->fps}, progress, share);
    if (!motion)
        throw Failure(motion.error());
    Warnings own;
    Animation made = animationOf(alone, nodes, *std::move(motion), own);
    bool hasOwnRate = true;
    for (const auto &[was, json] : originals.animationsOf(characters[0])) {
        if (was->name == clip->name) {
            hasOwnRate = was->fps == clip->fps;
            made.rest = json;
        }
    }
    if (hasOwnRate)
        useOwnKeys(made, compiled, nodes, *clip);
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

bool playsOnePlainClip(const eval::CompiledScene &compiled)
{
    const Scene &scene = compiled.scene();
    const std::vector<eval::Player> &players = compiled.travel().players();
    const auto isKeyed = [](const eval::CompiledScene::Entry &entry) {
        return entry.follower >= 0 || std::ranges::any_of(entry.node->curves, [&](const eval::BoundCurve &curve) {
                   return isMotion(*entry.node, curve.slot);
               });
    };
    if (players.size() != 1 || !compiled.solvers().empty() || std::ranges::any_of(compiled.entries(), isKeyed))
        return false;
    const std::vector<PlayedClip> played = clipsPlayedBy(scene, players[0].character);
    if (played.size() != 1 || !scene.node(players[0].character).origin)
        return false;
    const auto &[strip, clip] = played[0];
    const FrameRange marked = scene.timing().markedFrames();
    return strip.start == 0 && strip.speed == 1 && strip.firstFrame == 0 &&
           strip.endFrame(*clip) == clip->frameCount - 1 && marked.first == 0 &&
           marked.last >= scene.timing().frameAt(clip->length());
}

} // namespace marey::io::gltf
