#include "model/eval/Frame.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

void Frame::evaluate(const CompiledScene &compiled, double time, std::span<const Override> overrides)
{
    const std::size_t count = compiled.entries().size();
    m_compiled = &compiled;
    m_time = time;
    m_values = compiled.stillValues();
    m_rotations.resize(count);
    m_anglesDeferred.resize(count);
    m_world.resize(count);

    for (int node = 0; node < static_cast<int>(count); ++node) {
        std::size_t own = 0;
        while (own < overrides.size() && overrides[own].node == node)
            ++own;
        evaluateChannels(node, overrides.first(own));
        overrides = overrides.subspan(own);

        if (compiled.node(node).isClamped) {
            if (Link posed = link(node); posed.clamp())
                setPose(node, posed);
        }
        place(node);
    }
    for (const IkBinding &binding : compiled.ikBindings())
        solve(binding);
}

void Frame::evaluateChannels(int node, std::span<const Override> overrides)
{
    const CompiledScene::Entry &entry = m_compiled->entries()[node];
    const CompiledNode &compiled = *entry.node;
    double *values = &m_values[entry.firstValue];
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
    const double stored = valuesOf(node)[slot];
    if (isRotationSlot(slot) && m_anglesDeferred[node])
        return m_compiled->node(node).capture.value(slot, m_time, stored);
    return stored;
}

Vector3 Frame::vector(int node, int slot) const
{
    return {value(node, slot), value(node, slot + 1), value(node, slot + 2)};
}

} // namespace marey::eval
