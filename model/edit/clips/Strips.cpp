#include "model/edit/clips/Strips.h"

#include "model/animation/SampleMotion.h"
#include "model/animation/WriteMotion.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Joins.h"
#include "model/edit/clips/Transfer.h"
#include "model/edit/paths/Paths.h"
#include "model/eval/characters/Sources.h"
#include "model/scene/Capture.h"
#include "model/scene/StripLimits.h"

#include <algorithm>

namespace marey::edit {

using namespace scene;

namespace {

Result<int> findStrip(const Scene &scene, const NodeId &id, int index)
{
    Result<int> character = findPlayer(scene, id);
    if (character && (index < 0 || index >= std::ssize(scene.node(*character).strips)))
        return Diagnostic{
            QString("\"%1\" has no strip %2").arg(scene.node(*character).name, QString::number(index + 1))};
    return character;
}

double endOf(const Scene &scene, const Strip &strip)
{
    return strip.endTime(*scene.clip(strip.clip));
}

/// `strips` are the character's own, in their order, but with other times.
Result<Scene> withMovedStrips(const Scene &scene, int character, std::vector<Strip> strips)
{
    Strip &first = *std::ranges::min_element(strips, {}, &Strip::start);
    std::swap(first.fade, strips.front().fade);
    std::swap(first.linesUp, strips.front().linesUp);
    return withStrips(scene, character, std::move(strips));
}

QString whyInvalidStrip(const Scene &scene, const Strip &strip)
{
    const ClipPtr clip = scene.clip(strip.clip);
    if (!clip)
        return QString("the clip \"%1\" does not exist").arg(strip.clip.text());
    if (const Result<> held = requireFrames(*clip, {strip.firstFrame, strip.lastFrame.value_or(clip->frameCount - 1)});
        !held)
        return held.error().cause;
    if (!validStripSpeed.contains(strip.speed))
        return QString("the speed must be from %1 to %2").arg(validStripSpeed.min).arg(validStripSpeed.max);
    if (!validFade.contains(strip.fade))
        return QString("the fade must be from 0 to %1 seconds").arg(validFade.max);
    return std::isfinite(strip.start) ? QString() : QString("the start must be a time");
}

} // namespace

Result<Scene> appendMotion(const Scene &scene, const eval::Context &context, const NodeId &id, const Scene &source)
{
    Result<int> index = findClipTaker(scene, id);
    if (index && !scene.node(*index).strips.empty())
        index = findPlayer(scene, id);
    if (!index)
        return index.error();
    const Result<std::vector<int>> players = findPlayers(source);
    if (!players)
        return players.error();

    const Actor own(scene, context, *index);
    Scene result = scene;
    Warnings warnings;
    std::vector<Strip> strips = own.node().strips;
    for (const int player : *players) {
        const Actor other(source, context, player);
        for (Strip &strip : other.strips()) {
            const Result<Clip> clip = transferredClip(other, strip, own);
            if (!clip)
                return clip.error();
            warnings.insert(warnings.end(), clip.warnings().begin(), clip.warnings().end());
            result = withRingsFor(result, *index, *clip);
            strip.clip = adoptClip(result, *clip);
            strips.push_back(joined(result, context, *index, strips, strip));
        }
    }

    Result<Scene> appended = withStrips(result, *index, std::move(strips));
    appended.warn(warnings);
    return appended;
}

Result<Scene> setStrip(const Scene &scene, const NodeId &id, int index, const Strip &strip)
{
    const Result<int> character = findStrip(scene, id, index);
    if (!character)
        return character.error();
    if (const QString why = whyInvalidStrip(scene, strip); !why.isEmpty())
        return Diagnostic{why};
    std::vector<Strip> strips = scene.node(*character).strips;
    strips[index] = strip;
    return withMovedStrips(scene, *character, std::move(strips));
}

Result<Scene> moveStrips(const Scene &scene, const NodeId &id, int index, double seconds)
{
    const Result<int> character = findStrip(scene, id, index);
    if (!character)
        return character.error();
    std::vector<Strip> strips = scene.node(*character).strips;
    for (Strip &strip : std::span(strips).subspan(index))
        strip.start += seconds;
    if (const QString why = whyInvalidStrip(scene, strips[index]); !why.isEmpty())
        return Diagnostic{why};
    return withMovedStrips(scene, *character, std::move(strips));
}

Result<Scene> duplicateStrip(const Scene &scene, const eval::Context &context, const NodeId &id, int index)
{
    const Result<int> character = findStrip(scene, id, index);
    if (!character)
        return character.error();
    std::vector<Strip> strips = scene.node(*character).strips;
    strips.push_back(joined(scene, context, *character, strips, strips[index]));
    return withStrips(scene, *character, std::move(strips));
}

Result<Scene> appendClip(const Scene &scene, const eval::Context &context, const NodeId &id, const ClipId &clip,
                         std::optional<double> start)
{
    const Result<int> character = findKeeperToPlay(scene, id, clip);
    if (!character)
        return character.error();
    std::vector<Strip> strips = scene.node(*character).strips;
    const double fade = strips.empty() ? 0 : std::min(defaultFade, scene.clip(clip)->length());
    strips.push_back(start ? Strip{.clip = clip, .start = *start, .fade = fade, .linesUp = !strips.empty()}
                           : joined(scene, context, *character, strips, {.clip = clip}));
    const Result<Scene> played = withMovedStrips(scene, *character, std::move(strips));
    const int path = followedPath(scene, *character);
    return played && path != Scene::noNode ? showWholePath(*played, context, scene.node(path).id) : played;
}

Result<Scene> removeStrip(const Scene &scene, const NodeId &id, int index)
{
    const Result<int> character = findStrip(scene, id, index);
    if (!character)
        return character.error();
    std::vector<Strip> strips = scene.node(*character).strips;
    const double start = strips[index].start;
    strips.erase(strips.begin() + index);
    const double next = index < std::ssize(strips) ? strips[index].start : start;
    for (Strip &strip : std::span(strips).subspan(index))
        strip.start = start + (strip.start - next);
    return withStrips(scene, *character, std::move(strips));
}

Result<Scene> mergeStrips(const Scene &scene, const eval::Context &context, const NodeId &id)
{
    const Result<int> index = findPlayer(scene, id);
    if (!index)
        return index.error();
    if (!eval::playsSequence(scene, *index))
        return scene;
    const eval::Binding binding(scene, context, *index);
    const Result<eval::Role> role = eval::roleOf(scene, context, *index, binding);
    if (!role)
        return role.error();

    const Node &node = scene.node(*index);
    const Strip &last = node.strips.back();
    const double fps = scene.timing().fps;
    const double start = std::floor((role->delay + sameTime) * fps) / fps;
    const Timing timing{fps, std::max(endOf(scene, last), last.start + last.fade) - start};
    if (!timing.isValid())
        return Diagnostic{QString("the motion would have more than %1 frames").arg(maxFrames)};
    Progress unwatched;
    const Result<animation::Motion> motion =
        sampleMotion(*role->source, {timing.allFrames(), fps, start - role->delay}, unwatched);
    if (!motion)
        return motion.error();

    Scene result = scene;
    const Clip empty{.id = ClipId(node.name), .name = node.name};
    const ClipId clip = adoptClip(result, writeMotion(binding.skeleton(), *motion, empty));
    const Result<Scene> merged = withBakedStrips(result, context, *index, {{.clip = clip, .start = start}});
    return merged ? merged->withTiming(scene.timing()) : merged;
}

} // namespace marey::edit
