#include "model/edit/poses/Poses.h"

#include "model/edit/poses/Flip.h"
#include "model/edit/poses/Pins.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/scene/Body.h"
#include "model/scene/Capture.h"
#include "model/scene/ExpressionType.h"

namespace marey::edit {

using namespace kinematics;
using namespace scene;

namespace {

/// A joint's translation is part of a pose only if it is a root's: the others' are its proportions.
std::vector<int> posedSlots(const eval::Frame &frame, int node)
{
    const Scene &scene = frame.compiled().scene();
    const NodeKind &kind = *frame.compiled().node(node).kind;
    std::vector<int> found;
    for (const ChannelSpec &channel : kind.channels()) {
        const QString &group = kind.propertyOf(channel).group;
        const bool isRootMotion = channel.slot < rotationSlot && jointAbove(scene, node) == Scene::noNode &&
                                  isAnimated(scene, channelAt(frame, node, channel.slot));
        if (group == u"Morphs" || isRootMotion ||
            ((group == u"Transform" || group == u"Joint") && kind.isFree(scene.node(node), channel)))
            found.push_back(channel.slot);
    }
    return found;
}

/// Makes complete rotations the nearest to their keys, and brings along the targets of limbs that have changed.
ChannelValues finishedPose(const eval::Frame &frame, const ChannelValues &held, ChannelValues values)
{
    const Scene &scene = frame.compiled().scene();
    std::set<int> nodes;
    for (const auto &[channel, value] : values)
        nodes.insert(scene.indexOf(channel.node));
    for (const int node : nodes) {
        Vector3 angles = Vector3::Constant(std::nan(""));
        for (int axis = 0; axis < 3; ++axis) {
            if (const auto found = values.find(channelAt(frame, node, rotationSlot + axis)); found != values.end())
                angles[axis] = found->second;
        }
        const eval::CompiledNode &compiled = frame.compiled().node(node);
        if (angles.allFinite() && (compiled.hasRotationCurves || frame.compiled().entries()[node].bone >= 0))
            putRotation(values, frame, node, fromAngles(angles, compiled.joint.order));
    }

    ChannelValues fk = values;
    fk.insert(held.begin(), held.end());
    std::vector<const eval::IkBinding *> following;
    for (const eval::IkBinding &binding : frame.compiled().ikBindings()) {
        const bool isPosed = std::ranges::any_of(binding.joints, [&](int joint) { return nodes.contains(joint); }) ||
                             nodes.contains(binding.effector);
        if (!isPosed || frame.value(binding.target, binding.weightSlot) <= 0)
            continue;
        following.push_back(&binding);
        // The rest of the limb stays as the target had posed it.
        ChannelValues solved;
        for (const int joint : binding.joints)
            putFreedoms(solved, frame, joint);
        values.insert(solved.begin(), solved.end());
        for (const auto &[channel, value] : solved)
            fk[channel] = values[channel];
        fk[channelAt(frame, binding.target, binding.weightSlot)] = 0;
    }
    const Posed unpinned(frame, fk);
    for (const eval::IkBinding *binding : following)
        putTargetOnLimb(values, unpinned.frame(), *binding);
    return values;
}

/// The times of the node's keys either side of the frame; an end is infinite where there is none.
Interval keysAround(const eval::Frame &frame, int node)
{
    Interval around;
    for (const eval::BoundCurve &bound : frame.compiled().node(node).curves) {
        for (std::size_t at = 0; bound.source->type != u"step" && at < bound.source->keys.size(); ++at) {
            const double time = bound.source->keys[at].time;
            around.min = time < frame.time() - sameTime ? std::max(around.min, time) : around.min;
            around.max = time > frame.time() + sameTime ? std::min(around.max, time) : around.max;
        }
    }
    return around;
}

} // namespace

PoseValues poseOf(const eval::Frame &frame, const std::vector<int> &nodes)
{
    PoseValues pose;
    for (const int node : nodes) {
        const Node &own = frame.compiled().scene().node(node);
        for (const int slot : isIkTarget(own) || isConstraint(own) ? std::vector<int>() : posedSlots(frame, node))
            pose[poseKey(own)][channelAt(frame, node, slot).channel] = frame.value(node, slot);
    }
    return pose;
}

ChannelValues pastedPose(const eval::Frame &frame, const ChannelValues &held, const PoseValues &pose, int body,
                         Flip flip, int fallback, const std::vector<int> &chosen)
{
    const Scene &scene = frame.compiled().scene();
    // A key counts before a name, which is all that the copy of a hand-built rig shares with it.
    QHash<QString, int> nodes;
    for (const bool byKey : {false, true}) {
        for (int node = scene.subtreeEnd(body) - 1; node >= body; --node)
            nodes.insert(byKey ? poseKey(scene.node(node)) : scene.node(node).name, node);
    }
    ChannelValues values;
    for (const auto &[key, channels] : pose) {
        const int node = nodes.value(key, pose.size() == 1 ? fallback : Scene::noNode);
        if (node == Scene::noNode)
            continue;
        for (const int slot : posedSlots(frame, node)) {
            if (const ChannelRef channel = channelAt(frame, node, slot); channels.contains(channel.channel))
                values[channel] = channels.at(channel.channel);
        }
    }
    const auto isChosen = [&](const auto &value) {
        return std::ranges::count(chosen, scene.indexOf(value.first.node)) > 0;
    };
    const bool isInPart = std::ranges::any_of(values, isChosen) && !std::ranges::all_of(values, isChosen);
    values = flip == Flip::No ? values : flipped(frame, body, values);
    if (isInPart)
        std::erase_if(values, std::not_fn(isChosen));
    return finishedPose(frame, held, values);
}

ChannelValues restPose(const eval::Frame &frame, const ChannelValues &held, const std::vector<int> &nodes)
{
    const Scene &scene = frame.compiled().scene();
    ChannelValues values;
    for (const int node : nodes) {
        const Node &own = scene.node(node);
        if (isIkTarget(own))
            continue;
        const std::vector<double> rest = restValues(frame.compiled().node(node));
        for (const int slot : posedSlots(frame, node)) {
            // A capture's root has no place of its own at rest, where a model's has.
            const ChannelRef channel = channelAt(frame, node, slot);
            if (slot >= rotationSlot || own.origin || !isCaptured(scene, channel) ||
                isWalker(scene.node(bodyOf(scene, node))))
                values[channel] = rest[slot];
        }
    }
    return finishedPose(frame, held, values);
}

ChannelValues breakdownPose(const eval::Frame &frame, const std::vector<int> &nodes, double share)
{
    const Scene &scene = frame.compiled().scene();
    ChannelValues values;
    for (const int node : nodes) {
        const eval::CompiledNode &compiled = frame.compiled().node(node);
        const auto [from, to] = keysAround(frame, node);
        if (!std::isfinite(from) || !std::isfinite(to))
            continue;
        std::array<Vector3, 2> angles{Vector3(&compiled.stillValues[rotationSlot]),
                                      Vector3(&compiled.stillValues[rotationSlot])};
        int ownAngles = 0;
        for (const eval::BoundCurve &bound : compiled.curves) {
            if (bound.source->type == u"step" || isExpression(*bound.source))
                continue;
            const ChannelRef channel = channelAt(frame, node, bound.slot);
            const double base =
                bound.isOffset ? eval::ChannelFunction(scene, frame.compiled().context(), channel).base(frame.time())
                               : 0;
            const std::array ends{bound.curve->value(from), bound.curve->value(to)};
            values[channel] = std::clamp(base + std::lerp(ends[0], ends[1], share), bound.valid.min, bound.valid.max);
            if (eval::isRotationSlot(bound.slot) && !bound.isOffset) {
                angles[0][bound.slot - rotationSlot] = ends[0];
                angles[1][bound.slot - rotationSlot] = ends[1];
                ++ownAngles;
            }
        }
        // An angle that goes more than half round is a spin, which the shortest arc would lose.
        const bool spins = !compiled.shortestTurn && (angles[1] - angles[0]).cwiseAbs().maxCoeff() >= 180;
        if (ownAngles == 3 && !spins && !compiled.jointSlots) {
            const RotationOrder order = compiled.joint.order;
            const Quaternion between = fromAngles(angles[0], order).slerp(share, fromAngles(angles[1], order));
            putVector(values, frame, node, rotationSlot,
                      toAngles(between, order, angles[0] + share * (angles[1] - angles[0])));
        }
    }
    return values;
}

} // namespace marey::edit
