#include "model/edit/clips/Characters.h"

#include "model/edit/nodes/Ids.h"
#include "model/eval/IkBindings.h"
#include "model/eval/characters/Examination.h"
#include "model/scene/Capture.h"
#include "model/scene/Contacts.h"

#include <algorithm>

namespace marey::edit {

using namespace scene;

namespace {

bool anyOther(const Scene &scene, int character, const std::function<bool(const Node &)> &holds)
{
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (index != character && holds(scene.node(index)))
            return true;
    }
    return false;
}

} // namespace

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

Result<int> findClipTaker(const Scene &scene, const NodeId &id)
{
    if (const Node *node = scene.find(id);
        node && isWalker(*node) && followedPath(scene, scene.indexOf(id)) == Scene::noNode)
        return Diagnostic{
            QString("\"%1\" walks by rule, and plays clips only on its way along a path").arg(node->name)};
    return findCharacter(scene, id);
}

Result<int> findKeeper(const Scene &scene, const NodeId &id, const ClipId &clip)
{
    Result<int> index = findCharacter(scene, id);
    if (index && !(scene.node(*index).keeps(clip) && scene.clip(clip)))
        return Diagnostic{QString("\"%1\" has no such clip").arg(scene.node(*index).name)};
    return index;
}

Result<int> findKeeperToPlay(const Scene &scene, const NodeId &id, const ClipId &clip)
{
    Result<int> index = findKeeper(scene, id, clip);
    if (index && scene.node(*index).strips.empty() && !movesWithoutStrips(scene.node(*index)) &&
        hasKeyedJoints(scene, *index))
        return Diagnostic{QString("the motion of \"%1\" is in keys, which would add to the clip; delete them first")
                              .arg(scene.node(*index).name)};
    return index;
}

Result<> requireFrames(const Clip &clip, FrameRange frames)
{
    if (frames.first < 0 || frames.first >= clip.frameCount || frames.last >= clip.frameCount)
        return Diagnostic{QString("\"%1\" has frames 0 to %2").arg(clip.name, QString::number(clip.frameCount - 1))};
    if (frames.last < frames.first)
        return Diagnostic{"the last frame cannot come before the first"};
    return {};
}

bool hasBody(const Node &character)
{
    const auto mannequin = character.values.find("show.mannequin");
    return character.origin || (mannequin != character.values.end() && std::get<bool>(mannequin->second));
}

bool hasKeyedJoints(const Scene &scene, int character)
{
    return std::ranges::any_of(jointsOf(scene, character),
                               [&](int joint) { return !scene.node(joint).curves.empty(); });
}

bool othersPlay(const Scene &scene, int character)
{
    return anyOther(scene, character, [](const Node &node) { return !node.strips.empty(); });
}

bool othersKeep(const Scene &scene, int character, const ClipId &clip)
{
    return anyOther(scene, character, [&](const Node &node) { return node.keeps(clip); });
}

void unshareClips(Scene &scene, int character)
{
    Node node = scene.node(character);
    for (const ClipPtr &clip : libraryOf(scene, character)) {
        if (!othersKeep(scene, character, clip->id))
            continue;
        Clip copy = *clip;
        copy.id = unusedClipId(scene, clip->id.text());
        for (Strip &strip : node.strips)
            strip.clip = strip.clip == clip->id ? copy.id : strip.clip;
        std::ranges::replace(node.unplayed, clip->id, copy.id);
        scene = scene.withClip(std::move(copy));
    }
    scene = scene.withNode(std::move(node));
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
    // On a path, a lone strip only gives the gait.
    if (endOf(strips) > std::max(endOf(node.strips), timing.length) + sameTime &&
        (followedPath(scene, character) == Scene::noNode || strips.size() > 1 || isWalker(node)))
        timing.length = endOf(strips);
    if (!timing.isValid())
        return Diagnostic{QString("the animation would have more than the limit of %1 frames").arg(maxFrames)};

    node.strips = std::move(strips);
    if (!node.strips.empty())
        node.values.erase("retarget.source");
    node.unplayed.clear();
    for (const ClipPtr &clip : libraryOf(scene, character)) {
        if (!node.keeps(clip->id))
            node.unplayed.push_back(clip->id);
    }
    return scene.withNode(std::move(node)).withTiming(timing);
}

Result<Scene> withBakedStrips(const Scene &scene, const eval::Context &context, int character,
                              std::vector<Strip> strips)
{
    const Result<Scene> playing = withStrips(scene, character, std::move(strips));
    if (!playing)
        return playing.error();
    Contacts contacts = contactsOf(scene, character);
    if (contacts && scene.node(character).strips.size() > 1) {
        // The one list must also stand for the clips that have none of their own.
        Progress unwatched;
        const Result<eval::Examination> reading = eval::examine(scene, context, scene.node(character).id, unwatched);
        if (reading && reading->subject.stances)
            contacts = contactsOf(scene, character, reading->contactsOf(*reading->subject.stances));
    }
    return withContacts(withoutUnplayedClips(*playing, character, scene.node(character).unplayed), character, contacts);
}

Scene withoutUnplayedClips(const Scene &scene, int character, const std::vector<ClipId> &spared)
{
    Node node = scene.node(character);
    std::erase_if(node.unplayed, [&](const ClipId &clip) { return std::ranges::count(spared, clip) == 0; });
    std::vector<ClipPtr> clips = scene.clips();
    std::erase_if(clips, [&](const ClipPtr &clip) {
        return scene.node(character).keeps(clip->id) && !node.keeps(clip->id) &&
               !othersKeep(scene, character, clip->id);
    });
    return scene.withNode(std::move(node)).withClips(std::move(clips));
}

} // namespace marey::edit
