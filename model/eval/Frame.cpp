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
        m_angles.resize(count);
        m_world.resize(count);
        m_carriers.resize(compiled.travel().followers().size());
        m_acting.resize(compiled.travel().performers().size());
    }

    for (const int node : compiled.travel().firstNodes())
        evaluateNode(node, overrides);

    auto run = compiled.poseRuns().begin();
    for (int node = 0; node < count;) {
        if (run != compiled.poseRuns().end() && run->first() == node) {
            const PoseRun &plain = *run++;
            if (overrides.empty() || overrides.front().node >= plain.end()) {
                plain.evaluate(time, m_values.data(), m_rotations.data(), m_world.data());
                std::fill_n(&m_angles[node], plain.end() - node, Angles::InCapture);
                node = plain.end();
                continue;
            }
        }
        evaluateNode(node, overrides);
        overrides = overrides.subspan(overridesOf(node++, overrides).size());
    }
    for (const IkBinding &binding : compiled.ikBindings())
        solve(binding);
}

void Frame::evaluateNode(int node, std::span<const Override> overrides)
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    evaluateChannels(node, overridesOf(node, overrides));
    if (entry.follower >= 0)
        carry(entry.follower);
    if (entry.performer >= 0 && entry.point < 0)
        perform(entry.performer, overrides);
    if (m_compiled->node(node).isClamped) {
        if (Link posed = link(node); posed.clamp())
            setPose(node, posed);
    }
    place(node);
}

/// Returns the lean. The shortest arc between two samples can lean about an axis that is not captured; the pose has
/// that lean, and the channel does not.
Vector3 Frame::play(int node, bool needsAngles)
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    const CapturedJoint &capture = entry.node->capture;
    double *values = &m_values[entry.firstValue];
    const CapturedJoint::Take &take = capture.takeAt(m_time);
    const double frame = take.frameAt(m_time);
    for (const auto &[slot, samples] : take.others)
        values[slot] = interpolate(*samples, frame);

    const auto [table, column] = entry.rotations[&take - capture.takes().data()];
    if (table && !needsAngles) {
        m_rotations[node] = table->sample(column, frame);
        m_angles[node] = Angles::InCapture;
    } else if (table) {
        Eigen::Map<Vector3> angles(values + rotationSlot);
        const Vector3 captured = capture.angles(take, frame);
        for (int axis = 0; axis < 3; ++axis)
            angles[axis] = take.angles[axis] ? captured[axis] : angles[axis];
        return captured - angles;
    }
    return Vector3::Zero();
}

void Frame::evaluateChannels(int node, std::span<const Override> overrides)
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    const CompiledNode &compiled = *entry.node;
    double *values = &m_values[entry.firstValue];
    std::ranges::copy(compiled.stillValues, values);

    m_angles[node] = Angles::InValues;
    const bool needsAngles = compiled.hasRotationCurves || !overrides.empty();
    Vector3 lean = Vector3::Zero();
    if (entry.point >= 0)
        playPerformed(node, needsAngles);
    else if (!entry.rotations.empty())
        lean = play(node, needsAngles);

    for (const BoundCurve &bound : compiled.curves) {
        const double value = bound.curve->value(m_time) + (bound.isOffset ? values[bound.slot] : 0);
        values[bound.slot] = std::clamp(value, bound.valid.min, bound.valid.max);
    }
    for (const Override &held : overrides)
        values[held.slot] = held.value;

    if (m_angles[node] == Angles::InValues)
        m_rotations[node] = fromAngles(Vector3(values + rotationSlot) + lean, compiled.joint.order);
}

Link Frame::link(int node) const
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    return {entry.node->joint, entry.node->state(valuesOf(node), m_rotations[node], entry.link),
            vector(node, rotationSlot), entry.node->limits};
}

void Frame::setPose(int node, const Link &link)
{
    m_compiled->node(node).store(link, &m_values[m_compiled->entries()[node].firstValue]);
    m_rotations[node] = link.state.rotation;
    m_angles[node] = Angles::InValues;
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
    Transform local =
        kinematics::localTransform(compiled.joint, compiled.state(valuesOf(node), m_rotations[node], entry.link));
    if (entry.performer >= 0 && entry.point < 0)
        local = local * m_acting[entry.performer].placement;
    if (compiled.upright)
        local.linear() *= compiled.upright->toRotationMatrix();
    return local;
}

Transform Frame::parentWorld(int node) const
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    if (entry.follower >= 0)
        return m_carriers[entry.follower];
    return entry.parent == Scene::noNode ? Transform::Identity() : m_world[entry.parent];
}

Transform Frame::placement(int node) const
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    return entry.performer >= 0 && entry.point < 0 ? m_acting[entry.performer].placement : Transform::Identity();
}

double Frame::value(int node, int slot) const
{
    if (!isRotationSlot(slot) || m_angles[node] == Angles::InValues)
        return valuesOf(node)[slot];
    const CompiledNode &compiled = m_compiled->node(node);
    if (m_angles[node] == Angles::InRotation)
        return toAngles(m_rotations[node], compiled.joint.order)[slot - rotationSlot];
    return compiled.capture.value(slot, m_time, compiled.stillValues[slot]);
}

Vector3 Frame::vector(int node, int slot) const
{
    return {value(node, slot), value(node, slot + 1), value(node, slot + 2)};
}

} // namespace marey::eval
