#include "model/edit/clips/Prepare.h"

#include "model/animation/Contact.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/keys/Curves.h"
#include "model/eval/Frame.h"
#include "model/eval/characters/Binding.h"
#include "model/humanoid/Guess.h"
#include "model/scene/Capture.h"
#include "model/scene/Rescale.h"

#include <algorithm>

namespace marey::edit {

using namespace scene;

namespace {

/// Evaluated poses over all that the character plays, or over the animation if it only has keys.
std::vector<animation::Positions> worldPoses(const eval::Binding &binding, const eval::CompiledScene &compiled)
{
    const Timing &timing = compiled.scene().timing();
    const Interval played = binding.playedTimes();
    const Interval times = played.max > played.min ? played : Interval{0, timing.length};
    constexpr int count = 500;
    const double first = binding.startsWithTPose(binding.humanoid()) ? times.min + timing.timeOf(1) : times.min;
    std::vector<animation::Positions> poses(count);
    eval::Frame frame;
    for (int at = 0; at < count; ++at) {
        frame.evaluate(compiled, std::lerp(first, times.max, (at + 0.5) / count));
        poses[at] = binding.worldPositions(frame);
    }
    return poses;
}

Scene withOffsetsMoved(Scene scene, int character, double seconds)
{
    for (int index = character + 1; index < scene.subtreeEnd(character); ++index) {
        Node joint = scene.node(index);
        for (auto &[channel, curve] : joint.curves) {
            if (!isCaptured(scene, {joint.id, channel}))
                continue;
            Curve moved = *curve;
            for (Key &key : moved.keys)
                key.time += seconds;
            curve = std::move(moved);
        }
        scene = scene.withNode(std::move(joint));
    }
    return scene;
}

/// The strips, cut down to what they show from `from` to `to`.
std::vector<Strip> stripsWithin(const Scene &scene, const std::vector<Strip> &strips, double from, double to)
{
    std::vector<Strip> kept;
    for (std::size_t at = 0; at < strips.size(); ++at) {
        const bool isOver = at + 1 < strips.size() && strips[at + 1].start <= from;
        if (isOver || (!kept.empty() && strips[at].start > to))
            continue;
        const Strip &whole = strips[at];
        const ClipPtr clip = scene.clip(whole.clip);
        Strip &cut = kept.emplace_back(whole);
        cut.firstFrame = static_cast<int>(std::floor(whole.frameAt(*clip, from)));
        cut.lastFrame = static_cast<int>(std::ceil(whole.frameAt(*clip, to)));
        cut.start = whole.timeOf(*clip, cut.firstFrame);
    }
    return kept;
}

} // namespace

Result<Scene> setUnit(const Scene &scene, const eval::Context &context, const NodeId &id, double unit)
{
    const Result<int> index = findCharacter(scene, id);
    if (!index)
        return index.error();
    const NodeKind &kind = context.catalog().kindOf(scene.node(*index));
    if (const QString why = whyInvalid(*kind.property("unit"), unit); !why.isEmpty())
        return Diagnostic{"the unit " + why};
    if (unit == kind.get<double>(scene.node(*index), "unit"))
        return scene;
    Scene own = scene;
    unshareClips(own, *index);
    return withUnit(own, context, *index, unit);
}

Result<Scene> putOnFloor(const Scene &scene, const eval::Context &context, const NodeId &id)
{
    const Result<int> index = findCharacter(scene, id);
    if (!index)
        return index.error();
    const eval::Binding binding(scene, context, *index);
    const eval::CompiledScene compiled(scene, context);
    const double height = animation::floorHeight(binding.skeleton(), binding.humanoid(), worldPoses(binding, compiled));
    if (std::abs(height) < 1e-6)
        return scene;
    eval::Frame frame;
    frame.evaluate(compiled, binding.playedTimes().min);
    const kinematics::Vector3 move = frame.parentWorld(*index).linear().inverse() * kinematics::Vector3(0, -height, 0);
    if (!move.allFinite())
        return Diagnostic{"the character's parent is scaled to nothing"};

    Node node = scene.node(*index);
    const NodeKind &kind = context.catalog().kindOf(node);
    node.values["translation"] = kinematics::toValue(kinematics::toVector(kind.get<Vec3>(node, "translation")) + move);
    for (int axis = 0; axis < 3; ++axis) {
        const QString &channel = kind.channels()[translationSlot + axis].name;
        if (const CurvePtr curve = node.curve(channel); curve && move[axis] != 0)
            node.curves[channel] = mappedValues(*curve, 1, move[axis]);
    }
    return scene.withNode(std::move(node));
}

Result<Scene> trimFirstSample(const Scene &scene, const NodeId &id)
{
    const Result<int> index = findPlayer(scene, id);
    if (!index)
        return index.error();
    Scene result = scene;
    unshareClips(result, *index);
    Node node = result.node(*index);
    const Strip first = node.strips.front();
    Clip clip = *result.clip(first.clip);
    if (clip.frameCount < 2)
        return Diagnostic{"the motion has only one frame"};

    // On a path, the scene's times do not hang on the clip's.
    const bool isOnPath = followedPath(scene, *index) != Scene::noNode;
    const double step = first.firstFrame == 0 ? 1 / (clip.fps * first.speed) : 0;
    if (Timing timing = scene.timing();
        !isOnPath && !othersPlay(scene, *index) && std::abs(first.endTime(clip) - timing.length) <= sameTime) {
        timing.length = std::max(0.0, first.timeOf(clip, first.endFrame(clip) - (step > 0 ? 1 : 0)));
        for (std::optional<double> *mark : {&timing.in, &timing.out}) {
            if (*mark)
                **mark = std::max(0.0, **mark - step);
        }
        result = result.withTiming(timing);
    }

    clip = clip.cropped({1, clip.frameCount - 1});
    for (Strip &strip : node.strips) {
        if (strip.clip != clip.id)
            continue;
        strip.firstFrame = std::max(0, strip.firstFrame - 1);
        if (strip.lastFrame)
            strip.lastFrame = std::max(0, *strip.lastFrame - 1);
    }
    return withOffsetsMoved(result.withClip(std::move(clip)).withNode(std::move(node)), *index, isOnPath ? 0 : -step);
}

Result<Scene> trimMotion(const Scene &scene, const eval::Context &context, const NodeId &id, FrameRange frames)
{
    const Result<int> index = findPlayer(scene, id);
    if (!index)
        return index.error();
    Result<Scene> whole = trim(scene, context, frames);
    if (!whole || !othersPlay(scene, *index))
        return whole;
    if (followedPath(scene, *index) != Scene::noNode)
        return Diagnostic{"the character moves for as long as its path does; shorten the path instead"};
    Result<Scene> result = mergeStrips(scene, context, id);
    if (!result)
        return result;
    Node node = result->node(*index);
    if (node.strips.size() < scene.node(*index).strips.size())
        result.warn({.cause = "its strips were merged into one, so that it stays where it was", .place = node.name});
    const Timing &timing = scene.timing();
    node.strips = stripsWithin(*result, node.strips, timing.timeOf(frames.first), timing.timeOf(frames.last));
    *result = result->withNode(std::move(node));
    return result;
}

Result<Scene> resampleMotion(const Scene &scene, const eval::Context &context, const NodeId &id, double fps)
{
    const Result<int> index = findPlayer(scene, id);
    if (!index)
        return index.error();

    Scene all = scene;
    if (!std::ranges::all_of(libraryOf(scene, *index), [&](const ClipPtr &clip) { return clip->fps == fps; }))
        unshareClips(all, *index);
    Result<Scene> result = resample(all.withClips(libraryOf(all, *index)), context, fps);
    if (!result)
        return result;
    for (const ClipPtr &clip : result->clips())
        all = all.withClip(clip);
    all = all.withNode(result->node(*index));
    return othersPlay(scene, *index) ? all : all.withTiming(result->timing());
}

} // namespace marey::edit
