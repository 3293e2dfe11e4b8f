#include "model/eval/Frame.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

void Frame::evaluate(const CompiledScene &compiled, double time, std::span<const Override> overrides)
{
    m_compiled = &compiled;
    m_time = time;
    const int count = static_cast<int>(compiled.entries().size());
    // An override may land in a run, whose still values nothing else puts back.
    if (std::exchange(m_valuesSerial, overrides.empty() ? compiled.serial() : 0) != compiled.serial()) {
        m_values = compiled.stillValues();
        m_rotations.resize(count);
        m_anglesDeferred.resize(count);
        m_world.resize(count);
    }

    auto run = compiled.poseRuns().begin();
    for (int node = 0; node < count;) {
        if (run != compiled.poseRuns().end() && run->first() == node) {
            const PoseRun &plain = *run++;
            if (overrides.empty() || overrides.front().node >= plain.end()) {
                plain.evaluate(time, m_values.data(), m_rotations.data(), m_world.data());
                std::fill_n(&m_anglesDeferred[node], plain.end() - node, 1);
                node = plain.end();
                continue;
            }
        }
        std::size_t own = 0;
        while (own < overrides.size() && overrides[own].node == node)
            ++own;
        evaluateNode(node++, overrides.first(own));
        overrides = overrides.subspan(own);
    }
    for (const IkBinding &binding : compiled.ikBindings())
        solve(binding);
}

void Frame::evaluateNode(int node, std::span<const Override> overrides)
{
    evaluateChannels(node, overrides);
    if (m_compiled->node(node).isClamped) {
        if (Link posed = link(node); posed.clamp())
            setPose(node, posed);
    }
    place(node);
}

void Frame::evaluateChannels(int node, std::span<const Override> overrides)
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    const CompiledNode &compiled = *entry.node;
    double *values = &m_values[entry.firstValue];
    std::ranges::copy(compiled.stillValues, values);
    Eigen::Map<Vector3> angles(values + rotationSlot);

    // The shortest arc between two samples can lean about an axis that is not captured. The pose has that lean; the
    // channel does not.
    Vector3 lean = Vector3::Zero();
    bool deferred = false;
    if (!entry.rotations.empty()) {
        const CapturedJoint::Take &take = compiled.capture.takeAt(m_time);
        const double frame = take.frameAt(m_time);
        for (const auto &[slot, samples] : take.others)
            values[slot] = interpolate(*samples, frame);
        const auto [table, column] = entry.rotations[&take - compiled.capture.takes().data()];
        deferred = table && !compiled.hasRotationCurves && overrides.empty();
        if (deferred) {
            m_rotations[node] = table->sample(column, frame);
        } else if (table) {
            const Vector3 captured = compiled.capture.angles(take, frame);
            for (int axis = 0; axis < 3; ++axis)
                angles[axis] = take.angles[axis] ? captured[axis] : angles[axis];
            lean = captured - angles;
        }
    }
    for (const BoundCurve &bound : compiled.curves) {
        const double value = bound.curve->value(m_time) + (bound.isOffset ? values[bound.slot] : 0);
        values[bound.slot] = std::clamp(value, bound.valid.min, bound.valid.max);
    }
    for (const Override &held : overrides)
        values[held.slot] = held.value;

    m_anglesDeferred[node] = static_cast<char>(deferred);
    if (!deferred)
        m_rotations[node] = fromAngles(angles + lean, compiled.joint.order);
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
    m_anglesDeferred[node] = 0;
}

void Frame::place(int node)
{
    const int parent = m_compiled->entries()[node].parent;
    m_world[node] = parent == Scene::noNode ? localTransform(node) : m_world[parent] * localTransform(node);
}

Transform Frame::localTransform(int node) const
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    const CompiledNode &compiled = *entry.node;
    Transform local =
        kinematics::localTransform(compiled.joint, compiled.state(valuesOf(node), m_rotations[node], entry.link));
    if (compiled.upright)
        local.linear() *= compiled.upright->toRotationMatrix();
    return local;
}

Transform Frame::parentWorld(int node) const
{
    const int parent = m_compiled->entries()[node].parent;
    return parent == Scene::noNode ? Transform::Identity() : m_world[parent];
}

double Frame::value(int node, int slot) const
{
    if (!isRotationSlot(slot) || !m_anglesDeferred[node])
        return valuesOf(node)[slot];
    const CompiledNode &compiled = m_compiled->node(node);
    return compiled.capture.value(slot, m_time, compiled.stillValues[slot]);
}

Vector3 Frame::vector(int node, int slot) const
{
    return {value(node, slot), value(node, slot + 1), value(node, slot + 2)};
}

} // namespace marey::eval
