#include "model/edit/clips/Rewrite.h"

#include "model/animation/WriteMotion.h"
#include "model/edit/clips/Bake.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Strips.h"
#include "model/eval/characters/EvaluatedPose.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/scene/Channels.h"

#include <set>

namespace marey::edit {

using namespace kinematics;
using namespace scene;

namespace {

using animation::Motion;
using animation::Series;

/// Which of a vector's components differ between two series, by more than rounding.
std::array<bool, 3> changedAxes(const Series<Vector3> &before, const Series<Vector3> &after)
{
    std::array<bool, 3> changed{};
    const int count = static_cast<int>(std::max(before.stored().size(), after.stored().size()));
    for (int frame = 0; frame < count; ++frame) {
        for (int axis = 0; axis < 3; ++axis)
            changed[axis] = changed[axis] || std::abs(after[frame][axis] - before[frame][axis]) > 1e-9;
    }
    return changed;
}

bool differ(const Series<Vector3> &before, const Series<Vector3> &after)
{
    return changedAxes(before, after) != std::array<bool, 3>{};
}

/// A subject's translations are rigid ones. This makes the changes from `before` those of the joints' own channels.
void moveIntoChannels(const eval::Examination &reading, const Motion &before, Motion &after)
{
    const animation::Skeleton &skeleton = reading.subject.skeleton;
    std::vector<int> moved;
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        if (differ(before.translations[bone], after.translations[bone]))
            moved.push_back(bone);
    }
    eval::Frame frame;
    for (int at = 0; !moved.empty() && at < after.frameCount; ++at) {
        frame.evaluate(*reading.compiled, reading.timeOf(at));
        for (const int bone : moved) {
            Vector3 move = after.translations[bone][at] - before.translations[bone][at];
            if (const int parent = skeleton[bone].parent; parent != animation::noBone)
                move = eval::rigidAxes(frame.world(reading.nodes[parent]).linear()) * move;
            move = Matrix3(Matrix3(frame.parentWorld(reading.nodes[bone]).linear()).inverse()) * move;
            after.translations[bone].set(at,
                                         before.translations[bone][at] + (move.allFinite() ? move : Vector3::Zero()));
        }
    }
}

/// The character playing one new clip of what it showed at the reading's times.
Scene baked(const Scene &scene, const eval::Context &context, int character, const eval::Examination &reading)
{
    Scene result = scene;
    // A model's clips are known by their names.
    const Node &node = scene.node(character);
    const QString was = node.strips.empty() ? reducedClipName(node) : scene.clip(node.strips.front().clip)->name;
    const ClipId clip = bakeClip(result, context, character, node.origin && !was.isEmpty() ? was : node.name,
                                 {{0, reading.subject.frameCount() - 1}, reading.fps, reading.start});
    for (const int index : jointsOf(scene, character)) {
        Node joint = result.node(index);
        for (const ChannelRef &channel : animatedChannels(scene, context, index))
            joint.curves.erase(channel.channel);
        result = result.withNode(std::move(joint));
    }
    return withBakedStrips(result, context, character, {{.clip = clip, .start = reading.start}})
        ->withTiming(scene.timing());
}

/// Adds a change to the clip of a character that plays one strip.
class ChangeWriter
{
public:
    ChangeWriter(Scene scene, const eval::Context &context, int character, const eval::Examination &reading)
        : m_scene(std::move(scene)),
          m_context(context),
          m_character(character),
          m_reading(reading),
          m_skeleton(reading.subject.skeleton)
    {
        unshareClips(m_scene, character);
        m_strip = m_scene.node(character).strips.front();
        m_clip = *m_scene.clip(m_strip.clip);
    }

    /// It uses up both motions as it goes, since a long take leaves no room for a third.
    Result<Scene> write(Motion before, Motion after)
    {
        Motion written;
        written.fps = m_clip.fps;
        written.frameCount = m_clip.frameCount;
        for (int bone = 0; bone < std::ssize(m_skeleton); ++bone) {
            written.translations.push_back(changed(bone, translationSlot, std::move(before.translations[bone]),
                                                   std::move(after.translations[bone])));
            written.angles.push_back(
                changed(bone, rotationSlot, std::move(before.angles[bone]), std::move(after.angles[bone])));
        }
        Result<Scene> result = m_scene.withClip(writeMotion(m_skeleton, written, m_clip));
        if (m_replaced > 0)
            result.warn({.cause = QString("the repair turned curves back into samples: %1 of them").arg(m_replaced),
                         .place = m_scene.node(m_character).name});
        return result;
    }

private:
    /// The clip's values of the three channels from `slot` on, with the change; none if there is no change.
    Series<Vector3> changed(int bone, int slot, Series<Vector3> &&was, Series<Vector3> &&is)
    {
        const Series<Vector3> before = std::move(was);
        const Series<Vector3> after = std::move(is);
        const std::array<bool, 3> axes = changedAxes(before, after);
        if (m_skeleton[bone].isTip() || axes == std::array<bool, 3>{})
            return {};
        Node joint = *m_scene.find(m_reading.nodeOf(bone).id);
        m_skeleton.bones[bone].key = keyFor(joint, m_clip);
        Series<Vector3> values = played(bone, slot, before);
        const std::span<Vector3> byFrame = values.byFrame();
        for (int axis = 0; axis < 3; ++axis) {
            const QString &channel = m_context.catalog().kindOf(joint).channels()[slot + axis].name;
            // Once the channel has samples its curve would be an offset, so it is worked in.
            if (axes[axis] && joint.curve(channel) && !m_clip.driving(jointKey(joint), channel)) {
                const eval::ChannelFunction function(m_scene, m_context, {joint.id, channel});
                for (int frame = 0; frame < m_clip.frameCount; ++frame)
                    byFrame[frame][axis] = function.value(m_strip.timeOf(m_clip, frame));
                m_replaced += static_cast<int>(joint.curves.erase(channel));
            }
            for (int frame = 0; axes[axis] && frame < after.size(); ++frame)
                byFrame[*m_reading.firstSample + frame][axis] += after[frame][axis] - before[frame][axis];
        }
        m_scene = m_scene.withNode(std::move(joint));
        return values;
    }

    /// As the clip has them. Angles that it does not state are those nearest to the ones that were `seen`.
    Series<Vector3> played(int bone, int slot, const Series<Vector3> &seen) const
    {
        const animation::Bone &own = m_skeleton[bone];
        const bool turns = slot == rotationSlot;
        const Vector3 rest = turns ? own.restAngles : m_skeleton.rest.translations[bone];
        const animation::Track *track = m_clip.tracksOf(own.key)->find(turns ? "rotation" : "translation");
        Series<Vector3> values(m_clip.frameCount, rest);
        for (int frame = 0; track && frame < m_clip.frameCount; ++frame) {
            Vector3 &value = values.byFrame()[frame];
            if (track->type == animation::Track::Type::Quaternion)
                value = seen[std::clamp(frame - *m_reading.firstSample, 0, seen.size() - 1)];
            if (turns)
                value = track->anglesAt(frame, m_clip.fps, own.axes.order, value);
            for (int axis = 0; !turns && axis < 3; ++axis)
                value[axis] = track->values[axis] ? track->valueAt(axis, frame, m_clip.fps) : rest[axis];
        }
        return values;
    }

    Scene m_scene;
    const eval::Context &m_context;
    int m_character;
    const eval::Examination &m_reading;
    animation::Skeleton m_skeleton;
    Strip m_strip;
    Clip m_clip;
    int m_replaced = 0;
};

} // namespace

Result<Scene> bakeMotion(const Scene &scene, const eval::Context &context, const NodeId &character)
{
    Progress unwatched;
    const int index = scene.indexOf(character);
    if (followedPath(scene, index) != Scene::noNode)
        return Diagnostic{
            QString("take \"%1\" off its path first, or delete its joints' keys").arg(scene.node(index).name)};
    const Result<Scene> merged = scene.node(index).strips.empty() ? scene : mergeStrips(scene, context, character);
    const Result<eval::Examination> reading =
        merged ? eval::examine(*merged, context, character, unwatched) : merged.error();
    if (!reading)
        return reading.error();
    return {baked(*merged, context, index, *reading),
            {{.cause = "its motion is baked into one clip", .place = scene.node(index).name}}};
}

Result<Scene> rewriteMotion(const Scene &scene, const eval::Context &context, const NodeId &character,
                            const Rewrite &rewrite, Progress &progress)
{
    Result<eval::Examination> reading = eval::examine(scene, context, character, progress);
    if (!reading)
        return reading.error();
    Motion &after = reading->subject.motion;
    Motion &before = reading->subject.captured;
    before.translations = after.translations;
    before.angles = after.angles;
    if (const Result<> done = rewrite(*reading, reading->subject); !done || progress.isCancelled())
        return done ? cancelled() : done.error();

    after.rotations.clear();
    moveIntoChannels(*reading, before, after);
    const int index = scene.indexOf(character);
    const Node &node = scene.node(index);
    if (std::ranges::equal(before.translations, after.translations, std::not_fn(differ)) &&
        std::ranges::equal(before.angles, after.angles, std::not_fn(differ)))
        return scene;
    if (reading->firstSample)
        return ChangeWriter(scene, context, index, *reading).write(std::move(before), std::move(after));
    if (!motionSourceOf(node).isEmpty())
        return Diagnostic{
            QString("\"%1\" is retargeted; repair its source, or keep the motion as a clip first").arg(node.name)};
    if (isWalker(node) || followedPath(scene, index) != Scene::noNode) {
        return Diagnostic{
            QString("\"%1\" walks by rule or on a path; repair a capture off its path, or export the walk "
                    "and repair that")
                .arg(node.name)};
    }
    Result<Scene> merged = node.strips.empty() ? scene : mergeStrips(scene, context, character);
    if (!merged)
        return merged;
    const Scene flat = merged->node(index).strips.size() == 1 && node.strips.size() > 1
                           ? *merged
                           : baked(scene, context, index, *reading);
    Result<Scene> result = rewriteMotion(flat, context, character, rewrite, progress);
    result.warn({.cause = "its motion is baked into one clip", .place = node.name});
    return result;
}

} // namespace marey::edit
