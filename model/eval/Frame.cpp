#include "model/eval/Frame.h"

#include "model/eval/travel/Travel.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

std::span<const Override> overridesOf(int node, std::span<const Override> overrides)
{
    return overrides.empty()
               ? overrides
               : std::span<const Override>(std::ranges::equal_range(overrides, node, {}, &Override::node));
}

void Frame::evaluate(const CompiledScene &compiled, double time, std::span<const Override> overrides)
{
    m_compiled = &compiled;
    m_time = time;
    const int count = static_cast<int>(compiled.entries().size());
    // An override may land in a run, whose still values nothing else puts back.
    if (std::exchange(m_valuesSerial, overrides.empty() ? compiled.serial() : 0) != compiled.serial()) {
        m_values = compiled.stillValues();
        m_rotations.resize(count);
        m_held.resize(count);
        m_world.resize(count);
        m_carriers.resize(compiled.travel().followers().size());
        m_playing.resize(compiled.travel().players().size());
    }

    const std::span<const Override> allOverrides = overrides;
    for (const int node : compiled.travel().firstNodes())
        evaluateNode(node, overrides);

    auto run = compiled.poseRuns().begin();
    for (int node = 0; node < count;) {
        if (run != compiled.poseRuns().end() && run->first == node) {
            const CompiledScene::PoseRun &plain = *run++;
            if (overrides.empty() || overrides.front().node >= plain.end()) {
                const animation::Pose &pose = m_playing[plain.player].pose;
                placePlainJoints(plain.joints, pose.translations.data(), pose.rotations.data(), &m_world[node]);
                std::fill_n(&m_held[node], plain.end() - node, Held::InPose);
                node = plain.end();
                continue;
            }
        }
        evaluateNode(node, overrides);
        overrides = overrides.subspan(overridesOf(node++, overrides).size());
    }
    solve(allOverrides);
}

void Frame::evaluateNode(int node, std::span<const Override> overrides)
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    // A joint may have strips of its own. A character plays after its channels, which place what it looks at.
    if (entry.plays >= 0 && entry.bone >= 0)
        play(entry.plays, overrides);
    evaluateChannels(node, overridesOf(node, overrides));
    if (entry.follower >= 0)
        carry(entry.follower);
    if (entry.plays >= 0 && entry.bone < 0)
        play(entry.plays, overrides);
    if (m_compiled->node(node).isClamped) {
        if (Link posed = link(node); posed.clamp())
            setPose(node, posed);
    }
    place(node);
}

Vector3 Frame::takeFromPose(int node, bool needsAngles)
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    const animation::Pose &pose = m_playing[entry.player].pose;
    double *values = &m_values[entry.firstValue];
    std::copy_n(pose.translations[entry.bone].data(), 3, values + translationSlot);
    if (!pose.scales.empty())
        std::copy_n(pose.scales[entry.bone].data(), 3, values + scaleSlot);
    for (int extra = entry.firstExtra; extra < entry.firstExtra + entry.extraCount; ++extra)
        values[m_compiled->travel().players()[entry.player].extraSlots[extra]] = pose.extras[extra];
    m_held[node] = Held::InPose;
    m_rotations[node] = rotationOf(node);
    m_held[node] = needsAngles ? Held::InValues : Held::InRotation;

    Eigen::Map<Vector3> angles(values + rotationSlot);
    const CapturedJoint &capture = entry.node->capture;
    if (needsAngles && entry.performs) {
        angles = toAngles(m_rotations[node], entry.node->joint.order);
    } else if (needsAngles && !capture.takes().empty()) {
        const CapturedJoint::Take &take = capture.takeAt(m_time);
        const Vector3 captured = capture.angles(take, take.frameAt(m_time));
        for (int axis = 0; axis < 3; ++axis)
            angles[axis] = take.channel(rotationSlot + axis) ? captured[axis] : angles[axis];
        return captured - angles;
    }
    return Vector3::Zero();
}

Quaternion Frame::rotationOf(int node) const
{
    if (m_held[node] != Held::InPose)
        return m_rotations[node];
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    const Quaternion &frame = entry.node->joint.frame;
    const Quaternion &inParent = m_playing[entry.player].pose.rotations[entry.bone];
    return frame.w() == 1 ? inParent : frame.conjugate() * inParent * frame;
}

JointState Frame::stateOf(int node) const
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    JointState state = entry.node->state(valuesOf(node), rotationOf(node), entry.link);
    if (m_held[node] == Held::InPose)
        state.translation = m_playing[entry.player].pose.translations[entry.bone];
    return state;
}

void Frame::evaluateChannels(int node, std::span<const Override> overrides)
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    const CompiledNode &compiled = *entry.node;
    double *values = &m_values[entry.firstValue];
    std::ranges::copy(compiled.stillValues, values);

    m_held[node] = Held::InValues;
    const bool needsAngles = compiled.hasRotationCurves || !overrides.empty();
    const Vector3 lean = entry.bone >= 0 ? takeFromPose(node, needsAngles) : Vector3::Zero();
    for (const BoundCurve &bound : compiled.curves) {
        const double value = bound.curve->value(m_time) + (bound.isOffset ? values[bound.slot] : 0);
        values[bound.slot] = std::clamp(value, bound.valid.min, bound.valid.max);
    }
    if (compiled.shortestTurn)
        Eigen::Map<Vector3>(values + rotationSlot) = compiled.shortestTurn->angles(m_time);
    for (const Override &held : overrides)
        values[held.slot] = held.value;

    if (m_held[node] != Held::InValues)
        return;
    const Vector3 angles = Vector3(values + rotationSlot) + lean;
    m_rotations[node] = angles.isZero(0) ? Quaternion::Identity() : fromAngles(angles, compiled.joint.order);
}

Link Frame::link(int node) const
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    return {entry.node->joint, stateOf(node), vector(node, rotationSlot), entry.node->limits};
}

void Frame::setPose(int node, const Link &link)
{
    double *values = &m_values[m_compiled->entries()[node].firstValue];
    std::copy_n(link.state.translation.data(), 3, values + translationSlot);
    m_compiled->node(node).store(link, values);
    m_rotations[node] = link.state.rotation;
    m_held[node] = Held::InValues;
}

[[gnu::flatten]] void Frame::place(int node)
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    if (entry.follower >= 0)
        m_world[node] = m_carriers[entry.follower] * localTransform(node);
    else
        m_world[node] =
            entry.parent == Scene::noNode ? localTransform(node) : m_world[entry.parent] * localTransform(node);
}

Transform Frame::localTransform(int node) const
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    const CompiledNode &compiled = *entry.node;
    Transform local = kinematics::localTransform(compiled.joint, stateOf(node));
    if (entry.performs && entry.plays >= 0)
        local = local * m_playing[entry.plays].placement;
    if (compiled.upright)
        local.linear() *= compiled.upright->toRotationMatrix();
    return local;
}

Transform Frame::parentWorld(int node) const
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    if (entry.heldBy != Scene::noNode)
        return m_world[entry.heldBy];
    if (entry.follower >= 0)
        return m_carriers[entry.follower];
    return entry.parent == Scene::noNode ? Transform::Identity() : m_world[entry.parent];
}

bool Frame::isVisible(int node) const
{
    const std::vector<CompiledScene::Entry> &entries = m_compiled->entries();
    if (!entries[node].visible)
        return false;
    for (; node != Scene::noNode && entries[node].blinks; node = entries[node].parent) {
        if (value(node, visibleSlot) < 0.5)
            return false;
    }
    return true;
}

Transform Frame::placement(int node) const
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    return entry.performs && entry.plays >= 0 ? m_playing[entry.plays].placement : Transform::Identity();
}

std::array<animation::Footing, 2> Frame::footing(int node) const
{
    const int player = m_compiled->entries()[node].plays;
    return player < 0 ? std::array<animation::Footing, 2>() : m_playing[player].state.feet;
}

double Frame::value(int node, int slot) const
{
    if (m_held[node] == Held::InValues || slot >= scaleSlot)
        return valuesOf(node)[slot];
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    if (!isRotationSlot(slot))
        return m_held[node] == Held::InPose ? m_playing[entry.player].pose.translations[entry.bone][slot]
                                            : valuesOf(node)[slot];
    if (entry.performs)
        return toAngles(rotationOf(node), entry.node->joint.order)[slot - rotationSlot];
    return entry.node->capture.value(slot, m_time, entry.node->stillValues[slot]);
}

Vector3 Frame::vector(int node, int slot) const
{
    if (slot != rotationSlot || m_held[node] == Held::InValues)
        return {value(node, slot), value(node, slot + 1), value(node, slot + 2)};
    // Angles are worked out together.
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    if (entry.performs)
        return toAngles(rotationOf(node), entry.node->joint.order);
    Vector3 angles(&entry.node->stillValues[rotationSlot]);
    if (const CapturedJoint &capture = entry.node->capture; !capture.takes().empty())
        angles = capture.channelAngles(m_time);
    return angles;
}

} // namespace marey::eval
