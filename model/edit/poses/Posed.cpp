#include "model/edit/poses/Posed.h"

#include "model/eval/characters/EvaluatedPose.h"

namespace marey::edit {

using namespace kinematics;
using namespace scene;

Posed::Posed(const Scene &scene, const eval::Context &context, double time, const ChannelValues &values)
{
    const eval::CompiledScene &compiled = m_compiled.emplace(scene, context);
    m_frame.evaluate(compiled, time, overridesFor(compiled, values));
}

Posed::Posed(const eval::Frame &other, const ChannelValues &values)
{
    m_frame.evaluate(other.compiled(), other.time(), overridesFor(other.compiled(), values));
}

std::vector<eval::Override> overridesFor(const eval::CompiledScene &compiled, const ChannelValues &values)
{
    std::vector<eval::Override> overrides;
    overrides.reserve(values.size());
    for (const auto &[channel, value] : values) {
        const int node = compiled.scene().indexOf(channel.node);
        overrides.push_back({node, compiled.node(node).kind->channel(channel.channel)->slot, value});
    }
    std::ranges::sort(overrides, {}, &eval::Override::node);
    return overrides;
}

ChannelRef channelAt(const eval::Frame &frame, int node, int slot)
{
    const eval::CompiledNode &compiled = frame.compiled().node(node);
    return {compiled.source->id, compiled.kind->channels()[slot].name};
}

Vector3 keyedAngles(const eval::Frame &frame, int node)
{
    const eval::CompiledNode &compiled = frame.compiled().node(node);
    Interval around;
    for (const eval::BoundCurve &bound : compiled.curves) {
        if (!eval::isRotationSlot(bound.slot) || bound.isOffset || bound.source->extension != Extension::Hold)
            continue;
        for (const Key &key : bound.source->keys) {
            if (key.time < frame.time() - sameTime)
                around.min = std::max(around.min, key.time);
            else
                around.max = std::min(around.max, key.time);
        }
    }
    const double time = std::isfinite(around.min) ? around.min : around.max;
    if (!std::isfinite(time))
        return frame.vector(node, rotationSlot);
    Vector3 angles(&compiled.stillValues[rotationSlot]);
    for (const eval::BoundCurve &bound : compiled.curves) {
        if (eval::isRotationSlot(bound.slot))
            angles[bound.slot - rotationSlot] = bound.curve->value(time);
    }
    return angles;
}

void putVector(ChannelValues &values, const eval::Frame &frame, int node, int slot, const Vector3 &numbers)
{
    // Without the rounding noise of a matrix product, so that 0 stays 0.
    constexpr double digits = 1e12;
    for (int axis = 0; axis < 3; ++axis)
        values[channelAt(frame, node, slot + axis)] = std::round(numbers[axis] * digits) / digits + 0.0;
}

void putRotation(ChannelValues &values, const eval::Frame &frame, int node, const Quaternion &rotation)
{
    const Joint &joint = frame.compiled().node(node).joint;
    putVector(values, frame, node, rotationSlot, toAngles(rotation, joint.order, keyedAngles(frame, node)));
    for (int axis = 0; axis < 3; ++axis) {
        if (!joint.axes[axis])
            values.erase(channelAt(frame, node, rotationSlot + axis));
    }
}

void putFreedoms(ChannelValues &values, const eval::Frame &frame, int node)
{
    const std::vector<int> free = frame.compiled().node(node).freeSlots();
    if (free.size() == 3)
        return putRotation(values, frame, node, frame.stateOf(node).rotation);
    for (const int slot : free)
        values[channelAt(frame, node, slot)] = frame.value(node, slot);
}

Quaternion worldRotation(const eval::Frame &frame, int node)
{
    return Quaternion(eval::rigidAxes(frame.world(node).linear()));
}

ChannelValues placeOf(const eval::Frame &frame, int node)
{
    ChannelValues values;
    putVector(values, frame, node, translationSlot, frame.vector(node, translationSlot));
    putFreedoms(values, frame, node);
    return values;
}

} // namespace marey::edit
