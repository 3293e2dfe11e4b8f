#include "model/edit/Rewrite.h"

#include "model/edit/Characters.h"
#include "model/edit/Ids.h"
#include "model/edit/Strips.h"
#include "model/eval/ChannelFunction.h"
#include "model/scene/Channels.h"

#include <set>

namespace marey::edit {

using namespace kinematics;
using namespace scene;

namespace {

/// What is added to one channel in each of the subject's frames.
struct SampleChange {
    int node = 0;
    int slot = 0;
    std::vector<double> amounts;
};

std::vector<SampleChange> changesOf(const eval::Reading &reading, const motion::repair::Subject &changed)
{
    const motion::repair::Subject &was = reading.subject;
    std::vector<SampleChange> changes;
    for (int point = 0; point < std::ssize(reading.nodes); ++point) {
        if (was.rig.skeleton[point].isTip)
            continue;
        std::array<std::vector<double>, 6> amounts;
        for (int frame = 0; frame < was.frameCount(); ++frame) {
            const Matrix3 &stage = reading.stages[frame];
            Vector3 move = changed.take.frames[frame].offsets[point] - was.take.frames[frame].offsets[point];
            move = was.rig.skeleton[point].parent == motion::noPoint ? Vector3(stage.inverse() * move)
                                                                     : move / std::cbrt(stage.determinant());
            const Vector3 turn = changed.angles[point][frame] - was.angles[point][frame];
            for (int axis = 0; axis < 3; ++axis) {
                amounts[axis].push_back(move.allFinite() && std::abs(move[axis]) > 1e-9 ? move[axis] : 0);
                amounts[3 + axis].push_back(turn[axis]);
            }
        }
        for (int at = 0; at < 6; ++at) {
            if (std::ranges::any_of(amounts[at], [](double amount) { return amount != 0; }))
                changes.push_back({reading.nodes[point], at < 3 ? translationSlot + at : rotationSlot + at - 3,
                                   std::move(amounts[at])});
        }
    }
    return changes;
}

/// The joint's track, for which it gets a key if it has none.
Track &trackOf(Node &joint, Clip &clip)
{
    if (jointKey(joint).isEmpty())
        joint.values["bind"] =
            unusedText(joint.id.text(), [&](const QString &key) { return clip.tracks.contains(key); });
    return clip.tracks[jointKey(joint)];
}

/// The character playing one new clip of what it showed at the reading's times.
Scene baked(const Scene &scene, const Catalog &catalog, int character, const eval::Reading &reading)
{
    Node player = scene.node(character);
    Clip clip{.id = unusedClipId(scene, player.name),
              .name = player.name,
              .fps = reading.fps,
              .frameCount = reading.subject.frameCount()};
    Scene result = scene;
    for (const int index : std::set(reading.nodes.begin(), reading.nodes.end())) {
        Node joint = scene.node(index);
        for (const ChannelRef &channel : animatedChannels(scene, catalog, index)) {
            const eval::ChannelFunction function(scene, catalog, channel);
            std::vector<double> samples(clip.frameCount);
            for (int frame = 0; frame < clip.frameCount; ++frame)
                samples[frame] = function.value(reading.timeOf(frame));
            trackOf(joint, clip)[channel.channel] = std::move(samples);
            joint.curves.erase(channel.channel);
        }
        result = result.withNode(std::move(joint));
    }
    player.strips = {{.clip = clip.id, .start = reading.start}};
    return result.withClip(std::move(clip)).withNode(std::move(player));
}

/// The character plays one strip, whose clip's `firstSample` is the changes' frame 0.
Result<Scene> withChanges(Scene scene, const Catalog &catalog, int character, int firstSample,
                          const std::vector<SampleChange> &changes)
{
    unshareClips(scene, character);
    const Strip strip = scene.node(character).strips.front();
    Clip clip = *scene.clip(strip.clip);
    int replaced = 0;
    for (const SampleChange &change : changes) {
        Node joint = scene.node(change.node);
        const QString &channel = catalog.kindOf(joint).channels()[change.slot].name;
        Samples &kept = trackOf(joint, clip)[channel];
        std::vector<double> samples = kept ? *kept : std::vector<double>(clip.frameCount);
        if (!kept) {
            const eval::ChannelFunction function(scene, catalog, {joint.id, channel});
            for (int frame = 0; frame < clip.frameCount; ++frame)
                samples[frame] = function.value(strip.timeOf(clip, frame));
            replaced += static_cast<int>(joint.curves.erase(channel));
        }
        for (std::size_t frame = 0; frame < change.amounts.size(); ++frame)
            samples[firstSample + frame] += change.amounts[frame];
        kept = std::move(samples);
        scene = scene.withNode(std::move(joint));
    }
    Result<Scene> result = scene.withClip(std::move(clip));
    if (replaced > 0)
        result.warn({.cause = QString("the repair turned curves back into samples: %1 of them").arg(replaced),
                     .place = scene.node(character).name});
    return result;
}

} // namespace

Result<Scene> rewriteMotion(const Scene &scene, const Catalog &catalog, const NodeId &character, const Rewrite &rewrite,
                            Progress &progress)
{
    const Result<eval::Reading> reading = eval::readMotion(scene, catalog, character, progress);
    if (!reading)
        return reading.error();
    motion::repair::Subject changed = reading->subject;
    if (const Result<> done = rewrite(*reading, changed); !done || progress.isCancelled())
        return done ? cancelled() : done.error();

    const std::vector<SampleChange> changes = changesOf(*reading, changed);
    const int index = scene.indexOf(character);
    const Node &node = scene.node(index);
    if (changes.empty())
        return scene;
    if (reading->firstSample)
        return withChanges(scene, catalog, index, *reading->firstSample, changes);
    if (isWalker(node) || followedPath(scene, index) != Scene::noNode) {
        return Diagnostic{
            QString("\"%1\" walks by rule or on a path; repair a capture off its path, or export the walk "
                    "and repair that")
                .arg(node.name)};
    }
    Result<Scene> merged = node.strips.empty() ? scene : mergeStrips(scene, catalog, character);
    if (!merged)
        return merged;
    const Scene flat = merged->node(index).strips.size() == 1 && node.strips.size() > 1
                           ? *merged
                           : baked(scene, catalog, index, *reading);
    Result<Scene> result = rewriteMotion(flat, catalog, character, rewrite, progress);
    result.warn({.cause = "its motion is baked into one clip", .place = node.name});
    return result;
}

} // namespace marey::edit
