#include "model/edit/clips/Retime.h"

#include "model/animation/Contact.h"
#include "model/base/SampleLimits.h"
#include "model/edit/CutCurve.h"
#include "model/edit/Timing.h"
#include "model/edit/clips/Characters.h"
#include "model/eval/characters/CapturedJoint.h"
#include "model/eval/characters/Sources.h"
#include "model/expression/Expression.h"
#include "model/scene/Capture.h"
#include "model/scene/ExpressionType.h"

#include <algorithm>
#include <cmath>

namespace marey::edit {

using namespace scene;

namespace {

/// Replaces the samples that a joint takes from `old` with those at the frames of `clip`.
void resampleTrack(Clip &clip, const Clip &old, const Scene &scene, const NodeKind &kind, int index)
{
    const eval::CapturedJoint joint(scene, kind, index);
    const auto take = std::ranges::find(joint.takes(), &old, [](const auto &played) { return played.clip.get(); });
    if (take == joint.takes().end() || !take->rotation || !take->rotation->isSampled())
        return;
    std::array<std::vector<double>, 3> angles;
    for (int frame = 0; frame < clip.frameCount; ++frame) {
        const kinematics::Vector3 degrees = joint.angles(*take, Strip().frameAt(old, frame / clip.fps));
        for (int axis = 0; axis < 3; ++axis)
            angles[axis].push_back(degrees[axis]);
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (take->samples(rotationSlot + axis))
            clip.tracks[jointKey(scene.node(index))][kind.channels()[rotationSlot + axis].name] = angles[axis];
    }
}

Clip resampled(const Clip &old, const Scene &scene, const eval::Context &context, double fps)
{
    Clip clip = old;
    clip.fps = fps;
    clip.fpsAssumed = false;
    clip.frameCount = Timing{fps, old.length()}.lastFrame() + 1;
    std::vector<double> oldTimes(old.frameCount);
    for (int frame = 0; frame < old.frameCount; ++frame)
        oldTimes[frame] = frame / old.fps;
    const Samples listed = std::move(oldTimes);
    for (auto &[joint, tracks] : clip.tracks) {
        for (auto &[property, track] : tracks.byProperty) {
            // Keys stay where they are, at any rate.
            if (!track.isSampled()) {
                track.times = track.times ? track.times : listed;
                continue;
            }
            for (Samples &samples : track.values) {
                std::vector<double> values(samples ? clip.frameCount : 0);
                for (int frame = 0; frame < std::ssize(values); ++frame)
                    values[frame] = animation::interpolate(*samples, Strip().frameAt(old, frame / fps));
                samples = samples ? Samples(std::move(values)) : samples;
            }
        }
    }
    // Angles need their joint's order, to go by the shortest arc instead.
    for (int index = 0; index < scene.nodeCount(); ++index)
        resampleTrack(clip, old, scene, context.catalog().kindOf(scene.node(index)), index);
    return clip;
}

/// Calls `change` on every strip that plays the clip.
Scene changeStrips(Scene scene, const ClipId &clip, const std::function<void(Strip &)> &change)
{
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (scene.node(index).strips.empty())
            continue;
        Node node = scene.node(index);
        for (Strip &strip : node.strips) {
            if (strip.clip == clip)
                change(strip);
        }
        scene = scene.withNode(std::move(node));
    }
    return scene;
}

/// Drops the samples that no strip shows within the scene's frames. A sequence needs them all to find its way.
Scene cropClip(const Scene &scene, const Clip &old)
{
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (std::ranges::count(scene.node(index).strips, old.id, &Strip::clip) > 0 && eval::playsSequence(scene, index))
            return scene;
    }
    const double end = scene.timing().timeOf(scene.timing().lastFrame());
    FrameRange used{old.frameCount, -1};
    changeStrips(scene, old.id, [&](const Strip &strip) {
        used.first = std::min(used.first, static_cast<int>(std::floor(strip.frameAt(old, 0))));
        used.last = std::max(used.last, static_cast<int>(std::ceil(strip.frameAt(old, end))));
    });
    if (used.count() < 1)
        return scene;

    return changeStrips(scene.withClip(old.cropped(used)), old.id, [&](Strip &strip) {
        const int first = std::max(strip.firstFrame, used.first);
        const double start = strip.timeOf(old, first);
        strip.start = std::abs(start) <= sameTime ? 0 : start;
        strip.firstFrame = first - used.first;
        if (strip.lastFrame)
            strip.lastFrame = std::min(*strip.lastFrame, used.last) - used.first;
    });
}

bool isWalkedAlongPath(const Scene &scene, const ClipId &clip)
{
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (std::ranges::count(scene.node(index).strips, clip, &Strip::clip) > 0 &&
            followedPath(scene, index) != Scene::noNode)
            return true;
    }
    return false;
}

} // namespace

Result<Scene> resample(const Scene &scene, const eval::Context &context, double fps)
{
    Result<Scene> result = setFps(scene, fps);
    for (const ClipPtr &old : scene.clips()) {
        if (!result || old->fps == fps)
            continue;
        if (!Timing{fps, old->length()}.isValid())
            return Diagnostic{
                QString("the clip \"%1\" would have more than %2 frames").arg(old->name, QString::number(maxFrames))};
        const qint64 channels = old->sampleCount() / old->frameCount;
        if (channels * Timing{fps, old->length()}.allFrames().count() > maxSamples)
            return Diagnostic{tooMany(maxSamples, QString("samples in the clip \"%1\" at that rate").arg(old->name))};
        const Timing rate{fps};
        *result = changeStrips(result->withClip(resampled(*old, scene, context, fps)), old->id, [&](Strip &strip) {
            const double from = strip.firstFrame / old->fps;
            strip.firstFrame = rate.frameAt(from);
            strip.start += (rate.timeOf(strip.firstFrame) - from) / strip.speed;
            if (strip.lastFrame)
                strip.lastFrame = rate.frameAt(*strip.lastFrame / old->fps);
        });
    }
    return result;
}

Result<Scene> trim(const Scene &scene, const eval::Context &context, FrameRange frames)
{
    const Timing &old = scene.timing();
    if (const Result<> within = old.require(frames); !within)
        return within.error();
    if (frames == old.allFrames())
        return scene;

    const double shift = old.timeOf(frames.first);
    Annotations annotations = scene.annotations();
    for (Marker &marker : annotations.markers)
        marker.time -= shift;
    if (annotations.sound)
        annotations.sound->start -= shift;
    Result<Scene> result =
        scene.withTiming({old.fps, old.timeOf(frames.count() - 1)}).withAnnotations(std::move(annotations));
    for (int index = 0; index < scene.nodeCount(); ++index) {
        Node node = scene.node(index);
        for (Strip &strip : node.strips)
            strip.start -= shift;
        node.contacts = retimed(node.contacts, -shift);
        if (shift != 0 && followedPath(scene, index) != Scene::noNode)
            node.values["follow.delay"] = context.catalog().kindOf(node).get<double>(node, "follow.delay") - shift;
        for (auto &[channel, curve] : node.curves) {
            Curve moved = *curve;
            for (Key &key : moved.keys)
                key.time -= shift;
            if (isExpression(moved))
                setExpression(moved, expression::advanced(expressionOf(moved), shift));
            if (moved.extension == Extension::Wrap) {
                moved = keyedOnEveryFrame(*curve, old, context, frames);
                result.warn({.cause = channel + " was wrapped, and now has a key on every frame", .place = node.name});
            }
            curve = std::move(moved);
        }
        *result = result->withNode(std::move(node));
    }
    for (const ClipPtr &clip : scene.clips()) {
        if (!isWalkedAlongPath(scene, clip->id))
            *result = cropClip(*result, *clip);
    }
    return result;
}

} // namespace marey::edit
