#include "widgets/timeline/ContactLane.h"

#include "model/document/RepairCommands.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Theme.h"
#include "widgets/timeline/LaneGround.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

namespace marey::timeline {

using namespace common;
using namespace scene;

namespace {

constexpr int rowHeight = 11;
/// Seconds, of a contact that is added from the menu.
constexpr double usualLength = 0.25;

bool deletes(const QKeyEvent &event)
{
    return event.key() == Qt::Key_Delete || event.key() == Qt::Key_Backspace;
}

} // namespace

ContactLane::ContactLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_problems(document::Problems::of(workspace)), m_slider(slider)
{
    setFixedHeight(2 * rowHeight);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setAccessibleName(tr("Foot contacts"));
    setStatusTip(tr("Foot contacts  ·  Drag one or its ends: move  ·  Drag in a gap: add  ·  Del: delete  ·  "
                    "Right-click: reset"));
    connect(&m_problems, &document::Problems::changed, this, &ContactLane::refresh);
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this] { m_drag.reset(); });
    refresh();
}

void ContactLane::refresh()
{
    if (m_selected && std::ranges::count(m_problems.contacts(), *m_selected) == 0)
        m_selected.reset();
    setVisible(m_problems.hasOwnContacts() || (m_problems.isOpen() && !m_problems.character().isEmpty()));
    update();
}

bool ContactLane::isEditable() const
{
    return m_problems.hasOwnContacts() || m_problems.isUpToDate() || !m_problems.contacts().empty();
}

QRectF ContactLane::barOf(const Contact &contact) const
{
    const Axis axis = m_slider.axis();
    const auto pixel = [&](double time) { return std::clamp(axis.pixel(time), axis.fromPixel, width() + 10.0); };
    const double left = pixel(contact.from);
    return {left, contact.side * (rowHeight - 1) + 2.0, std::max(pixel(contact.to) - left, 3.0), rowHeight - 3.0};
}

ContactLane::Grip ContactLane::gripAt(QPointF point) const
{
    const int side = point.y() < rowHeight ? 0 : 1;
    const Axis axis = m_slider.axis();
    const double time = m_workspace.scene().timing().snapped(std::clamp(axis.value(point.x()), axis.from, axis.to));
    Grip grip{Part::Nothing, {side, time, time}};
    double nearest = 4;
    for (const Contact &contact : m_problems.contacts()) {
        const QRectF bar = barOf(contact);
        const double outside = std::max(bar.left() - point.x(), point.x() - bar.right());
        if (contact.side != side || outside >= nearest)
            continue;
        nearest = outside;
        const bool isAtEnd = outside > -std::min(4.0, bar.width() / 4);
        grip = {!isAtEnd ? Part::Whole : point.x() < bar.center().x() ? Part::Start : Part::End, contact};
    }
    return grip;
}

Contact ContactLane::dragged(const Drag &drag, double toPixel) const
{
    const Timing &timing = m_workspace.scene().timing();
    const double end = timing.timeOf(timing.lastFrame());
    const double by = std::round((toPixel - drag.fromPixel) / m_slider.axis().scale() * timing.fps) / timing.fps;
    const auto [side, from, to] = drag.grip.contact;
    const auto moved = [&](double time) { return std::clamp(time + by, 0.0, end); };
    switch (drag.grip.part) {
    case Part::Start:
        return {side, std::min(moved(from), to), to};
    case Part::End:
        return {side, from, std::max(moved(to), from)};
    case Part::Whole: {
        const double shift = std::clamp(by, std::min(-from, 0.0), std::max(end - to, 0.0));
        return {side, from + shift, to + shift};
    }
    case Part::Nothing:
        break;
    }
    return {side, std::min(from, moved(from)), std::max(from, moved(from))};
}

void ContactLane::replace(std::optional<Contact> from, std::optional<Contact> to)
{
    if (from == to)
        return;
    document::Document &document = m_workspace.document();
    m_selected = to;
    document.apply(
        !to    ? tr("Delete Contact")
        : from ? tr("Move Contact")
               : tr("Add Contact"),
        edit::replaceContact(document.committedScene(), m_problems.character(), m_problems.contacts(), from, to));
}

void ContactLane::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintLaneGround(painter, rect());

    const auto draw = [&](const Contact &contact, const QColor &color) {
        painter.setBrush(color);
        painter.drawRoundedRect(barOf(contact), 2, 2);
    };
    const QColor plain = m_problems.hasOwnContacts() ? colors::key.darker(135) : colors::captured.darker(135);
    const std::optional<Contact> preview = m_drag ? m_drag->result : std::nullopt;
    for (const Contact &contact : m_problems.contacts()) {
        if (contact != m_selected)
            draw(contact, plain);
    }
    if (const std::optional<Contact> &lit = preview ? preview : m_selected)
        draw(*lit, colors::accent);

    QFont small = font();
    small.setPixelSize(9);
    painter.setFont(small);
    painter.setPen(colors::dimText);
    painter.drawText(QRect(0, 1, 12, rowHeight - 1), Qt::AlignCenter, tr("L"));
    painter.drawText(QRect(0, rowHeight, 12, rowHeight - 1), Qt::AlignCenter, tr("R"));
}

void ContactLane::mousePressEvent(QMouseEvent *event)
{
    const Grip grip = gripAt(event->position());
    m_selected = grip.part == Part::Nothing ? std::nullopt : std::optional(grip.contact);
    m_drag.reset();
    if (event->button() == Qt::LeftButton && isEditable())
        m_drag = Drag{grip, event->position().x()};
    update();
}

void ContactLane::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_drag) {
        const Part part = gripAt(event->position()).part;
        setCursor(part == Part::Nothing ? Qt::CrossCursor
                  : part == Part::Whole ? Qt::OpenHandCursor
                                        : Qt::SizeHorCursor);
    } else if (m_drag->result || std::abs(event->position().x() - m_drag->fromPixel) >= 3) {
        m_drag->result = dragged(*m_drag, event->position().x());
        update();
    }
}

void ContactLane::mouseReleaseEvent(QMouseEvent * /*event*/)
{
    if (const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt); drag && drag->result)
        replace(drag->grip.part == Part::Nothing ? std::nullopt : std::optional(drag->grip.contact), drag->result);
    update();
}

void ContactLane::contextMenuEvent(QContextMenuEvent *event)
{
    const Grip grip = gripAt(event->pos());
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto add = [menu](const ActionSpec &spec, bool isEnabled, const std::function<void()> &run) {
        menu->addAction(makeAction(menu, spec, run));
        menu->actions().last()->setEnabled(isEnabled);
    };
    add({tr("&Add Contact")}, grip.part == Part::Nothing && isEditable(),
        [this, grip] { replace({}, dragged({grip}, usualLength * m_slider.axis().scale())); });
    add({tr("&Delete Contact")}, grip.part != Part::Nothing, [this, grip] { replace(grip.contact, {}); });
    menu->addSeparator();
    add({tr("&Reset to Detected")}, m_problems.hasOwnContacts(),
        [this] { document::resetContacts(m_workspace, m_problems.character()); });
    menu->popup(event->globalPos());
}

bool ContactLane::event(QEvent *event)
{
    // Del must not reach the window, where it deletes nodes.
    if (event->type() == QEvent::ShortcutOverride && (m_drag || deletes(*static_cast<QKeyEvent *>(event)))) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void ContactLane::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        m_drag.reset();
    else if (deletes(*event) && !m_drag)
        replace(m_selected, {});
    else
        event->ignore();
    update();
}

void ContactLane::focusOutEvent(QFocusEvent *event)
{
    if (event->reason() != Qt::PopupFocusReason && !m_drag)
        m_selected.reset();
    update();
}

} // namespace marey::timeline
