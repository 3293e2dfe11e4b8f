#include "model/eval/curves/ChannelFunction.h"

#include "model/eval/characters/PerformedChannel.h"
#include "model/eval/curves/ShortestTurn.h"
#include "model/scene/Capture.h"

#include <algorithm>

namespace marey::eval {

using namespace scene;

ChannelFunction::ChannelFunction(const Scene &scene, const Context &context, const ChannelRef &channel)
{
    const int index = scene.indexOf(channel.node);
    const Node &node = scene.node(index);
    const NodeKind &kind = context.catalog().kindOf(node);
    const ChannelSpec &spec = *kind.channel(channel.channel);
    m_slot = spec.slot;
    m_still = kind.stillValue(node, spec);
    m_valid = kind.propertyOf(spec).valid;
    m_capture = CapturedJoint(scene, kind, index);
    if (scene::isCaptured(scene, channel))
        m_performed = PerformedChannel::of(scene, context, index, spec);
    m_captured = m_performed || m_capture.captures(m_slot);
    if (isAnimatable(kind.propertyOf(spec)))
        m_source = node.curve(channel.channel);
    if (m_source)
        m_curve = CompiledCurve(*m_source, scene.timing().length, context);
    if (isRotationSlot(m_slot))
        m_turn = ShortestTurn::of(scene, context, index);
}

bool ChannelFunction::isWorkedOut() const
{
    const auto isKeyed = [&](const CapturedJoint::Take &take) { return take.channel(m_slot) && !take.samples(m_slot); };
    return m_performed || std::ranges::any_of(m_capture.takes(), isKeyed);
}

double ChannelFunction::base(double time) const
{
    if (m_performed)
        return m_performed->value(time);
    return m_captured ? m_capture.value(m_slot, time, m_still) : 0;
}

double ChannelFunction::value(double time) const
{
    if (m_turn)
        return m_turn->angles(time)[m_slot - rotationSlot];
    if (hasActiveCurve())
        return std::clamp(base(time) + m_curve.value(time), m_valid.min, m_valid.max);
    return m_captured ? base(time) : m_still;
}

} // namespace marey::eval
