#include "model/edit/clips/Characters.h"

#include "model/edit/nodes/Ids.h"
#include "model/eval/IkBindings.h"
#include "model/scene/Capture.h"

#include <algorithm>

namespace marey::edit {

using namespace scene;

Result<int> findCharacter(const Scene &scene, const NodeId &id)
{
    const int index = scene.indexOf(id);
    if (index == Scene::noNode || !isCharacter(scene.node(index)))
        return Diagnostic{QString("there is no character \"%1\"").arg(id.text())};
    if (jointsOf(scene, index).empty())
        return Diagnostic{QString("\"%1\" has no joints").arg(scene.node(index).name)};
    return index;
}

Result<int> findPlayer(const Scene &scene, const NodeId &id)
{
    Result<int> index = findCharacter(scene, id);
    const auto isMissing = [&](const Strip &strip) { return !scene.clip(strip.clip); };
    if (index && (scene.node(*index).strips.empty() || std::ranges::any_of(scene.node(*index).strips, isMissing)))
        return Diagnostic{QString("\"%1\" has no captured motion").arg(scene.node(*index).name)};
    return index;
}

Result<std::vector<int>> findPlayers(const Scene &scene)
{
    std::vector<int> players;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (!scene.node(index).strips.empty() && findPlayer(scene, scene.node(index).id))
            players.push_back(index);
    }
    if (players.empty())
        return Diagnostic{"the file has no captured motion"};
    return players;
}

bool othersPlay(const Scene &scene, int character, const ClipId &clip)
{
    const auto plays = [&](const Strip &strip) { return clip.isEmpty() || strip.clip == clip; };
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (index != character && std::ranges::any_of(scene.node(index).strips, plays))
            return true;
    }
    return false;
}

void unshareClips(Scene &scene, int character)
{
    Node node = scene.node(character);
    for (std::size_t at = 0; at < node.strips.size(); ++at) {
        const ClipPtr shared = scene.clip(node.strips[at].clip);
        if (!shared || !othersPlay(scene, character, shared->id))
            continue;
        Clip copy = *shared;
        copy.id = unusedClipId(scene, shared->id.text());
        for (Strip &strip : node.strips) {
            if (strip.clip == shared->id)
                strip.clip = copy.id;
        }
        scene = scene.withClip(std::move(copy));
    }
    scene = scene.withNode(std::move(node));
}

void retimeCycle(Node &character, double shift, double factor)
{
    if (const auto cycle = character.values.find("cycle"); cycle != character.values.end()) {
        for (double &time : std::get<Vec2>(cycle->second))
            time = time * factor + shift;
    }
}

Result<Scene> withStrips(const Scene &scene, int character, std::vector<Strip> strips)
{
    std::ranges::stable_sort(strips, {}, &Strip::start);
    Node node = scene.node(character);
    const auto endOf = [&](const std::vector<Strip> &played) {
        const ClipPtr clip = played.empty() ? ClipPtr() : scene.clip(played.back().clip);
        return clip ? played.back().endTime(*clip) : 0;
    };
    Timing timing = scene.timing();
    if (endOf(strips) > std::max(endOf(node.strips), timing.length) + sameTime &&
        followedPath(scene, character) == Scene::noNode)
        timing.length = endOf(strips);
    if (!timing.isValid())
        return Diagnostic{QString("the animation would have more than the limit of %1 frames").arg(maxFrames)};

    std::vector<ClipPtr> clips = scene.clips();
    std::erase_if(clips, [&](const ClipPtr &clip) {
        return std::ranges::count(node.strips, clip->id, &Strip::clip) > 0 &&
               std::ranges::count(strips, clip->id, &Strip::clip) == 0 && !othersPlay(scene, character, clip->id);
    });
    // The saved cycle is in the seconds of the first strip's clip, and means nothing in another.
    if (!strips.empty() && (node.strips.empty() || strips.front().clip != node.strips.front().clip))
        node.values.erase("cycle");
    node.strips = std::move(strips);
    return scene.withNode(std::move(node)).withClips(std::move(clips)).withTiming(timing);
}

} // namespace marey::edit
