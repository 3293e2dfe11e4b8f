#include "model/document/ValueGesture.h"

#include "model/edit/keys/Keys.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/Reach.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/scene/Capture.h"
#include "model/scene/Channels.h"

#include <cmath>

namespace marey::document {

using namespace scene;

namespace {

/// The values within their properties' ranges and their joints' limits, without any that cannot be set.
ChannelValues allowed(Workspace &workspace, const Scene &scene, const ChannelValues &wanted, const ChannelValues &held)
{
    const eval::Context &context = workspace.context();
    std::map<int, std::map<int, double>> byNode;
    for (const auto &[channel, value] : wanted) {
        const ChannelSpec *spec = findChannel(scene, context, channel);
        if (!spec || !std::isfinite(value))
            continue;
        const Interval valid = context.catalog().kindOf(*scene.find(channel.node)).propertyOf(*spec).valid;
        byNode[scene.indexOf(channel.node)][spec->slot] = std::clamp(value, valid.min, valid.max);
    }

    ChannelValues values;
    for (const auto &[index, asked] : byNode) {
        const Node &node = scene.node(index);
        std::map<int, double> posed = asked;
        for (auto other = held.lower_bound({node.id}); other != held.end() && other->first.node == node.id; ++other)
            posed.emplace(findChannel(scene, context, other->first)->slot, other->second);
        const bool limited = eval::keepWithinLimits(scene, context, index, workspace.time(), posed);
        if (limited)
            emit workspace.message(QObject::tr("%1 is at its limit.").arg(node.name));
        for (const auto &[slot, value] : limited ? posed : asked)
            values[{node.id, context.catalog().kindOf(node).channels()[slot].name}] = value;
    }
    return values;
}

} // namespace

ValueGesture::ValueGesture(Workspace &workspace, const QString &name)
    : m_workspace(workspace),
      m_edit(workspace.document(), name),
      m_heldBefore(workspace.heldValues()),
      m_time(workspace.time())
{}

ValueGesture::~ValueGesture()
{
    cancel();
}

void ValueGesture::preview(const ChannelValues &values)
{
    if (!m_edit.isActive())
        return;
    const eval::Context &context = m_workspace.context();
    Scene scene = m_edit.start();
    ChannelValues held = m_workspace.time() == m_time ? m_heldBefore : ChannelValues();
    ChannelValues keyed;
    bool allStill = !values.empty();
    for (const auto &[channel, value] : allowed(m_workspace, m_edit.start(), values, held)) {
        const CurvePtr curve = scene.find(channel.node)->curve(channel.channel);
        m_workspace.explainIfExpression(channel);
        held.erase(channel);
        // The angles of a shortest turn are one rotation, which is animated if any of them is.
        const bool isStill = (!curve || curve->muted) && !isCaptured(scene, channel) &&
                             !eval::ChannelFunction(scene, context, channel).turnsShortest();
        if (isStill)
            scene = edit::setStillValue(scene, context, channel, value);
        else if (m_workspace.autoKey())
            keyed[channel] = value;
        else
            held[channel] = value;
        allStill = allStill && isStill;
    }
    if (m_workspace.autoKey() && allStill)
        emit m_workspace.message(QObject::tr("Auto-Key keys what is already animated. Press K for the first key."));
    m_edit.preview(edit::setKeys(scene, context, keyed, m_workspace.time(), m_workspace.keyStyle()));
    m_workspace.setHeldValues(held);
}

void ValueGesture::cancel()
{
    if (!m_edit.isActive())
        return;
    m_edit.cancel();
    m_workspace.setHeldValues(m_workspace.time() == m_time ? m_heldBefore : ChannelValues());
}

} // namespace marey::document
