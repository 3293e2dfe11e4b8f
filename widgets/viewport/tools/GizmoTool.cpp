#include "widgets/viewport/tools/GizmoTool.h"

#include "model/scene/Channels.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/Picking.h"
#include "widgets/viewport/overlay/Strokes.h"

namespace marey::viewport {

namespace {

QColor lit(const QColor &color)
{
    const auto pale = [](int part) { return (3 * part + 2 * 255) / 5; };
    return {pale(color.red()), pale(color.green()), pale(color.blue())};
}

} // namespace

Gizmo GizmoTool::current() const
{
    if (grabbed())
        return {workspace().frame(), m_selection, m_settingsAtStart, overlay().sight()};
    return {workspace().frame(), workspace().selection(), settings(), overlay().sight()};
}

void GizmoTool::hover(const std::optional<QPointF> &point)
{
    const QString name = point ? current().nameAt(*point) : QString();
    if (std::exchange(m_lit, name) != name)
        overlay().update();
}

bool GizmoTool::click(const Press &press)
{
    // A click on a handle selects what is behind it, but does not clear the selection if nothing is.
    const Screen screen = overlay().sight();
    return !m_lit.isEmpty() && !pick(workspace(), screen.camera, press.position, screen.size);
}

bool GizmoTool::begin(const Press &press)
{
    Gizmo gizmo = current();
    Handle *handle = gizmo.find(m_lit);
    if (!handle || !poses(press))
        return false;
    m_selection = workspace().selection();
    m_settingsAtStart = settings();
    m_apply = handle->apply;
    start(gizmo.verb, std::move(handle->grip), press);
    return true;
}

document::ChannelValues GizmoTool::valuesFor(const eval::Frame &before, const Vector3 &amount) const
{
    document::ChannelValues values;
    for (const Subject &subject : subjectsOf(before, m_selection))
        m_apply(subject, amount, values);
    return values;
}

/// A joint's channel is shown as it stands, which a limit may keep short of the amount dragged.
QString GizmoTool::readout(const Gizmo &gizmo, const Handle &handle) const
{
    const ChannelRef channel{gizmo.subjects.back().id, handle.channel};
    const scene::ChannelSpec *spec = scene::findChannel(workspace().scene(), workspace().catalog(), channel);
    if (!spec)
        return handle.name + "  " + grabbed()->readout();
    const QString &unit = workspace().catalog().kindOf(*workspace().scene().find(channel.node)).propertyOf(*spec).unit;
    const double value = workspace().value(channel);
    const QString shown = unit == u"°" ? QString::number(value, 'f', 1) : QString::number(value, 'f', 3) + ' ';
    return QString("%1  %2%3  (%4)").arg(handle.name, shown, unit, grabbed()->readout());
}

void GizmoTool::paint(QPainter &painter, const Screen &screen) const
{
    Gizmo gizmo = current();
    for (const Handle &handle : gizmo.handles) {
        if (handle.name != m_lit)
            handle.grip->paint(painter, faded(handle.color, grabbed() ? 0.25 : 1), false);
    }
    if (const Handle *handle = gizmo.find(m_lit)) {
        handle->grip->paint(painter, lit(handle->color), true);
        if (grabbed())
            paintDrag(painter, screen, handle->color, readout(gizmo, *handle));
    }
    if (!gizmo.note.isEmpty())
        drawLabel(painter, screen, {screen.size.width(), screen.size.height()}, gizmo.note, common::colors::dimText);
}

} // namespace marey::viewport
