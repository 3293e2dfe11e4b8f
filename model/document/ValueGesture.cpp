#include "model/document/ValueGesture.h"

#include "model/edit/Keys.h"
#include "model/edit/Values.h"
#include "model/scene/Capture.h"
#include "model/scene/Channels.h"

#include <cmath>

namespace marey::document {

using namespace scene;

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
    const Catalog &catalog = m_workspace.catalog();
    Scene scene = m_edit.start();
    ChannelValues held = m_workspace.time() == m_time ? m_heldBefore : ChannelValues();
    for (const auto &[channel, wanted] : values) {
        const ChannelSpec *spec = findChannel(scene, catalog, channel);
        if (!spec || !std::isfinite(wanted))
            continue;
        const Node &node = *scene.find(channel.node);
        const Interval valid = catalog.kindOf(node).propertyOf(*spec).valid;
        const double value = std::clamp(wanted, valid.min, valid.max);
        const CurvePtr curve = node.curve(channel.channel);
        held.erase(channel);
        if ((!curve || curve->muted) && !isCaptured(scene, channel))
            scene = edit::setStillValue(scene, catalog, channel, value);
        else if (m_workspace.autoKey())
            scene = edit::setKey(scene, catalog, channel, m_workspace.time(), value);
        else
            held[channel] = value;
    }
    m_edit.preview(scene);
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
