#include "model/edit/Timing.h"

#include "model/edit/CutCurve.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/keys/Keys.h"
#include "model/scene/Capture.h"

#include <algorithm>
#include <cmath>

namespace marey::edit {

using namespace scene;

namespace {

Result<Scene> withValidTiming(const Scene &scene, const Timing &timing)
{
    if (!validFps.contains(timing.fps))
        return Diagnostic{QString("the frame rate must be from %1 to %2").arg(validFps.min).arg(validFps.max)};
    if (!(timing.length >= 0))
        return Diagnostic{"the length cannot be less than 0 seconds"};
    if (!timing.isValid()) {
        return Diagnostic{QString("%1 seconds at %2 frames per second is more than the limit of %3 frames")
                              .arg(timing.length)
                              .arg(timing.fps)
                              .arg(maxFrames)};
    }
    return scene.withTiming(timing);
}

/// Stretches the offsets of a character's captured channels about the start of its strip.
Scene stretchOffsets(const Scene &scene, int character, double start, double factor)
{
    std::vector<ChannelRef> offsets;
    for (int index = character; index < scene.subtreeEnd(character); ++index) {
        for (const auto &[name, curve] : scene.node(index).curves) {
            if (isCaptured(scene, {scene.node(index).id, name}))
                offsets.push_back({scene.node(index).id, name});
        }
    }
    const auto stretch = [&](const ChannelRef &, Key &key) {
        key.time = start + (key.time - start) * factor;
        key.setHandles(key.handles, key.slopeIn / factor, key.slopeOut / factor);
    };
    return changeKeys(scene, allKeys(scene, offsets), stretch).scene;
}

/// When the last strip ends. On a path, a clip lasts as long as the path does.
double endOfStrips(const Scene &scene)
{
    double end = 0;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        for (const Strip &strip : scene.node(index).strips) {
            if (const ClipPtr clip = scene.clip(strip.clip); clip && followedPath(scene, index) == Scene::noNode)
                end = std::max(end, strip.endTime(*clip));
        }
    }
    return end;
}

} // namespace

Result<LengthEdit> setLength(const Scene &scene, const eval::Context &context, double seconds)
{
    Timing timing = scene.timing();
    const bool shortens = seconds < timing.length;
    timing.length = seconds;
    for (std::optional<double> *mark : {&timing.in, &timing.out}) {
        if (*mark && **mark > seconds + sameTime)
            mark->reset();
    }
    const Result<Scene> timed = withValidTiming(scene, timing);
    if (!timed)
        return timed.error();

    // The last frame can lie up to half a frame past the length; a key on it is still shown.
    const double end = std::max(seconds, timing.timeOf(timing.lastFrame()));
    LengthEdit edit{*timed};
    for (int index = 0; shortens && index < scene.nodeCount(); ++index) {
        for (const auto &[name, curve] : scene.node(index).curves) {
            const ChannelRef channel{scene.node(index).id, name};
            const auto late =
                std::ranges::count_if(curve->keys, [&](const Key &key) { return key.time > end + sameTime; });
            if (late == 0 && curve->extension != Extension::Wrap)
                continue;
            edit.deletedKeys += static_cast<int>(late);
            // Such a channel only held its first value. On a capture that is an offset, which needs a key.
            if (late == std::ssize(curve->keys) && curve->extension == Extension::Hold && !isCaptured(scene, channel)) {
                edit.scene = removeKeys(edit.scene, context, allKeys(scene, {channel}));
                continue;
            }
            Curve cut = cutCurve(*curve, end, scene.timing(), timing, context);
            edit.retypedCurves += cut.type == curve->type ? 0 : 1;
            edit.unloopedCurves += cut.extension == curve->extension ? 0 : 1;
            edit.scene = setCurve(edit.scene, channel, std::move(cut));
        }
    }
    return edit;
}

Result<Scene> makeRoomFor(const Scene &scene, const Timing &added)
{
    Timing timing = scene.nodeCount() == 0 ? added : scene.timing();
    timing.length = std::max(timing.length, added.length);
    if (!timing.isValid())
        return Diagnostic{QString("at this scene's rate it has more than the limit of %1 frames").arg(maxFrames)};
    return scene.withTiming(timing);
}

Result<Scene> setFps(const Scene &scene, double fps)
{
    Timing timing = scene.timing();
    timing.fps = fps;
    return withValidTiming(scene, timing);
}

Scene setInMark(const Scene &scene, std::optional<double> time)
{
    Timing timing = scene.timing();
    timing.in = time;
    if (time && timing.out && *timing.out < *time)
        timing.out.reset();
    return scene.withTiming(timing);
}

Scene setOutMark(const Scene &scene, std::optional<double> time)
{
    Timing timing = scene.timing();
    timing.out = time;
    if (time && timing.in && *timing.in > *time)
        timing.in.reset();
    return scene.withTiming(timing);
}

Result<Scene> setClipFps(const Scene &scene, const ClipId &id, double fps)
{
    const ClipPtr before = scene.clip(id);
    if (!before)
        return scene;
    if (!validFps.contains(fps))
        return setFps(scene, fps);
    Clip clip = before->atRate(fps);
    clip.fpsAssumed = false;
    Scene result = scene.withClip(std::move(clip));
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const std::vector<Strip> &strips = scene.node(index).strips;
        if (strips.size() == 1 && strips[0].clip == id && followedPath(scene, index) == Scene::noNode)
            result = stretchOffsets(result, index, strips[0].start, before->fps / fps);
    }

    Timing timing = scene.timing();
    const double oldEnd = endOfStrips(scene);
    const double newEnd = endOfStrips(result);
    if (std::abs(timing.length - oldEnd) <= sameTime || (timing.length > oldEnd && timing.length < newEnd))
        timing.length = newEnd;
    if (timing.fps == before->fps && scene.clips().size() == 1) {
        timing.fps = fps;
        for (std::optional<double> *mark : {&timing.in, &timing.out}) {
            if (*mark && newEnd != oldEnd)
                **mark *= before->fps / fps;
        }
    }
    return withValidTiming(result, timing);
}

} // namespace marey::edit
