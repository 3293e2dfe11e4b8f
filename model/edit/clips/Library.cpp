#include "model/edit/clips/Library.h"

#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/clips/Transfer.h"
#include "model/edit/nodes/Ids.h"
#include "model/scene/Capture.h"

#include <algorithm>

namespace marey::edit {

using namespace scene;

namespace {

/// Null if the character has none.
ClipPtr clipNamed(const Scene &scene, int character, const QString &name)
{
    const std::vector<ClipPtr> clips = libraryOf(scene, character);
    const auto found = std::ranges::find_if(clips, [&](const ClipPtr &clip) { return clip->name == name; });
    return found == clips.end() ? ClipPtr() : *found;
}

Scene withKept(const Scene &scene, int character, const ClipId &clip)
{
    Node node = scene.node(character);
    if (!node.keeps(clip))
        node.unplayed.push_back(clip);
    return scene.withNode(std::move(node));
}

/// No strip of the character's may play the clip.
Scene withoutKept(const Scene &scene, int character, const ClipId &clip)
{
    std::vector<ClipId> spared = scene.node(character).unplayed;
    std::erase(spared, clip);
    return withoutUnplayedClips(scene, character, spared);
}

/// The character plays one strip in `after`. The animation ends with that if, in `before`, it ended with its last.
Scene withFittedLength(const Scene &before, const Scene &after, int character)
{
    const std::vector<PlayedClip> old = clipsPlayedBy(before, character);
    const Timing &timing = before.timing();
    if (old.empty() || timing.frameAt(old.back().strip.endTime(*old.back().clip)) != timing.lastFrame() ||
        othersPlay(before, character) || followedPath(before, character) != Scene::noNode)
        return after;
    const PlayedClip played = clipsPlayedBy(after, character).back();
    return after.withTiming({timing.fps, std::max(played.strip.endTime(*played.clip), 0.0)});
}

/// The strips of `clip` with only these of its frames, each at the time that it had. One that had none of them goes.
std::vector<Strip> stripsWithin(std::vector<Strip> strips, const Clip &clip, FrameRange frames, const ClipId &cropped)
{
    std::erase_if(strips, [&](const Strip &strip) {
        return strip.clip == clip.id && (strip.firstFrame > frames.last || strip.endFrame(clip) < frames.first);
    });
    for (Strip &strip : strips) {
        if (strip.clip != clip.id)
            continue;
        const int first = std::max(strip.firstFrame, frames.first);
        const int last = strip.endFrame(clip);
        strip.start = strip.timeOf(clip, first);
        strip.firstFrame = first - frames.first;
        strip.lastFrame = last < frames.last ? std::optional(last - frames.first) : std::nullopt;
        strip.clip = cropped;
    }
    return strips;
}

} // namespace

QString unusedClipName(const Scene &scene, int character, const QString &wanted)
{
    return unusedText(wanted,
                      [&](const QString &name) { return static_cast<bool>(clipNamed(scene, character, name)); });
}

bool isArranged(const Node &character)
{
    return character.strips.size() > 1 || std::ranges::any_of(character.strips, [](const Strip &strip) {
               return strip.firstFrame > 0 || strip.lastFrame;
           });
}

Result<Scene> playClip(const Scene &scene, const NodeId &id, const ClipId &clip)
{
    const Result<int> character = findKeeperToPlay(scene, id, clip);
    if (!character)
        return character.error();
    const Node &node = scene.node(*character);
    const Strip first = node.strips.empty() ? Strip() : node.strips.front();
    if (first.clip == clip && !isArranged(node))
        return scene;
    const Result<Scene> playing =
        withStrips(scene, *character, {{.clip = clip, .start = first.start, .speed = first.speed}});
    return playing ? withFittedLength(scene, *playing, *character) : playing;
}

Result<Scene> showClip(const Scene &scene, const NodeId &id, const ClipId &clip)
{
    const Result<int> character = findKeeperToPlay(scene, id, clip);
    if (!character)
        return character.error();
    const Timing own{scene.clip(clip)->fps, scene.clip(clip)->length()};
    const bool isOnPath = followedPath(scene, *character) != Scene::noNode;
    return withStrips(isOnPath ? scene : scene.withTiming(own), *character, {{.clip = clip}});
}

Result<Scene> showNamedClip(const Scene &scene, const QString &name)
{
    Result<Scene> result = scene;
    bool isFound = false;
    for (const int character : charactersOf(scene)) {
        if (const ClipPtr clip = clipNamed(scene, character, name); clip && result) {
            result = showClip(*result, scene.node(character).id, clip->id);
            isFound = true;
        }
    }
    if (isFound)
        return result;
    QStringList names;
    for (const ClipPtr &clip : scene.clips())
        names << '"' + clip->name + '"';
    names.removeDuplicates();
    return Diagnostic{QString("no character has a clip called \"%1\"; the file has %2")
                          .arg(name, names.isEmpty() ? "no clips" : someOf(names))};
}

Result<Scene> renameClip(const Scene &scene, const NodeId &id, const ClipId &clip, const QString &name)
{
    const Result<int> character = findKeeper(scene, id, clip);
    if (!character)
        return character.error();
    Clip renamed = *scene.clip(clip);
    if (renamed.name == name.trimmed())
        return scene;
    renamed.name = name.trimmed();
    if (renamed.name.isEmpty())
        return Diagnostic{"a clip needs a name"};
    if (clipNamed(scene, *character, renamed.name))
        return Diagnostic{QString("there is already a clip called \"%1\"").arg(renamed.name)};
    return scene.withClip(std::move(renamed));
}

Result<Scene> duplicateClip(const Scene &scene, const NodeId &id, const ClipId &clip)
{
    const Result<int> character = findKeeper(scene, id, clip);
    if (!character)
        return character.error();
    Clip copy = *scene.clip(clip);
    copy.name = unusedClipName(scene, *character, copy.name);
    copy.id = unusedClipId(scene, copy.name);
    return withKept(scene.withClip(copy), *character, copy.id);
}

Result<Scene> trimClip(const Scene &scene, const NodeId &id, const ClipId &clip, FrameRange frames)
{
    const Result<int> character = findKeeper(scene, id, clip);
    if (!character)
        return character.error();
    const ClipPtr whole = scene.clip(clip);
    if (const Result<> held = requireFrames(*whole, frames); !held)
        return held.error();
    if (frames.count() == whole->frameCount)
        return scene;

    Clip cropped = whole->cropped(frames);
    cropped.id = othersKeep(scene, *character, clip) ? unusedClipId(scene, clip.text()) : clip;
    const Node &node = scene.node(*character);
    std::vector<Strip> strips = stripsWithin(node.strips, *whole, frames, cropped.id);
    const bool movesUp =
        !isArranged(node) && !strips.empty() && strips.front().clip == cropped.id && !hasKeyedJoints(scene, *character);
    if (movesUp)
        strips.front().start = node.strips.front().start;
    const Result<Scene> trimmed =
        withStrips(withKept(scene.withClip(cropped), *character, cropped.id), *character, std::move(strips));
    if (!trimmed)
        return trimmed.error();
    const Scene result = cropped.id == clip ? *trimmed : withoutKept(*trimmed, *character, clip);
    return movesUp ? withFittedLength(scene, result, *character) : result;
}

Result<Scene> deleteClip(const Scene &scene, const NodeId &id, const ClipId &clip)
{
    const Result<int> character = findKeeper(scene, id, clip);
    if (!character)
        return character.error();
    const std::vector<Strip> &strips = scene.node(*character).strips;
    Result<Scene> result = scene;
    for (auto at = static_cast<int>(strips.size()); result && at-- > 0;) {
        if (strips[at].clip == clip)
            result = removeStrip(*result, id, at);
    }
    return result ? withoutKept(*result, *character, clip) : result;
}

ClipId addToLibrary(Scene &scene, int character, Clip clip)
{
    const QString suffix = clip.name.endsWith(loopSuffix) ? loopSuffix : QString();
    clip.name =
        unusedText(clip.name.chopped(suffix.size()),
                   [&](const QString &name) { return static_cast<bool>(clipNamed(scene, character, name + suffix)); }) +
        suffix;
    scene = withRingsFor(scene, character, clip);
    const ClipId adopted = adoptClip(scene, std::move(clip));
    scene = withKept(scene, character, adopted);
    return adopted;
}

Result<Scene> importClips(const Scene &scene, const eval::Context &context, const NodeId &id, const Scene &source)
{
    const Result<int> character = findClipTaker(scene, id);
    if (!character)
        return character.error();
    if (source.clips().empty())
        return Diagnostic{"the file has no captured motion"};

    const Actor own(scene, context, *character);
    Scene result = scene;
    Warnings warnings;
    for (const int keeper : charactersOf(source)) {
        const Actor other(source, context, keeper);
        const bool hasTPose = other.binding.startsWithTPose(other.binding.humanoid());
        for (const ClipPtr &given : libraryOf(source, keeper)) {
            const int first = hasTPose && other.node().strips.front().clip == given->id ? 1 : 0;
            const Result<Clip> clip = transferredClip(other, given->cropped({first, given->frameCount - 1}), own);
            if (!clip)
                return clip.error();
            warnings.insert(warnings.end(), clip.warnings().begin(), clip.warnings().end());
            Scene unchanged = result;
            if (result.node(*character).keeps(adoptClip(unchanged, *clip)))
                continue;
            addToLibrary(result, *character, *clip);
        }
    }
    Result<Scene> imported = result;
    imported.warn(warnings);
    return imported;
}

} // namespace marey::edit
