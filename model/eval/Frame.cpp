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

        const int parent = compiled.entries()[node].parent;
        m_world[node] = parent == Scene::noNode ? localTransform(node) : m_world[parent] * localTransform(node);
    }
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

Transform Frame::localTransform(int node) const
{
    const CompiledNode &compiled = m_compiled->node(node);
    const double *values = valuesOf(node);
    JointState state{Vector3(values + translationSlot), m_rotations[node], Vector3(values + scaleSlot)};
    if (const std::optional<JointSlots> &at = compiled.jointSlots) {
        state.axis = Vector3(values + at->axis);
        state.motion[0] = values[at->motion];
        if (compiled.joint.type == JointType::Gliding) {
            state.motion[1] = values[at->motion + 1];
            state.link = linkDirection(node);
        }
    }
    Transform local = kinematics::localTransform(compiled.joint, state);
    if (compiled.upright)
        local.linear() *= compiled.upright->toRotationMatrix();
    return local;
}

/// Towards the bone's tip, or else the first child that is somewhere else.
Vector3 Frame::linkDirection(int node) const
{
    Vector3 link(valuesOf(node) + m_compiled->node(node).jointSlots->tip);
    for (const int child : m_compiled->scene().childrenOf(node)) {
        if (link.isZero())
            link = Vector3(&m_compiled->node(child).stillValues[translationSlot]);
    }
    return directionOr(link, Vector3::UnitX());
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
