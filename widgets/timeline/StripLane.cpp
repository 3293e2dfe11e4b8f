#include "widgets/timeline/StripLane.h"

#include "model/document/MotionCommands.h"
#include "model/document/Refusal.h"
#include "model/edit/clips/Strips.h"
#include "model/scene/Capture.h"
#include "widgets/common/ClipDrag.h"
#include "widgets/common/Ruler.h"
#include "widgets/common/Theme.h"
#include "widgets/timeline/LaneGround.h"
#include "widgets/timeline/StripNames.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>

namespace marey::timeline {

using namespace common;
using namespace scene;

StripLane::StripLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent)
    : DragLane(workspace, slider, parent)
{
    setFixedHeight(18);
    setMouseTracking(true);
    setAcceptDrops(true);
    setStatusTip(tr("Drag a strip: move it in time  ·  Shift: with those after it  ·  Esc: cancel"));
    connect(&workspace, &document::Workspace::selectionChanged, this, &StripLane::refresh);
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this](const SceneChange &change) {
        if (change.hierarchy || change.captures || change.timing)
            refresh();
    });
    refresh();
}

void StripLane::refresh()
{
    const bool hasClips = !workspace().scene().clips().empty();
    const NodeId character = hasClips ? document::currentCharacter(workspace()) : NodeId();
    if (std::exchange(m_character, character) != character)
        endDrag();
    setVisible(hasClips);
    update();
}

std::span<const Strip> StripLane::strips() const
{
    const Node *node = workspace().scene().find(m_character);
    return node ? std::span(node->strips) : std::span<const Strip>();
}

std::vector<QRectF> StripLane::bars() const
{
    const Axis axis = this->axis();
    const auto pixel = [&](double time) { return std::clamp(axis.pixel(time), -1e4, width() + 1e4); };
    const std::span<const Strip> all = strips();
    std::vector<QRectF> found(all.size());
    double takenOver = std::numeric_limits<double>::infinity();
    for (std::size_t at = all.size(); at-- > 0;) {
        const ClipPtr clip = workspace().scene().clip(all[at].clip);
        const double left = pixel(all[at].start);
        const double right = pixel(std::min(clip ? all[at].endTime(*clip) : all[at].start, takenOver));
        found[at] = {left, 1, std::max(right - left, 4.0), height() - 2.0};
        takenOver = std::min(takenOver, all[at].start + all[at].fade);
    }
    return found;
}

int StripLane::stripAt(QPointF point) const
{
    const std::vector<QRectF> all = bars();
    int at = static_cast<int>(all.size()) - 1;
    while (at >= 0 && (point.x() < all[at].left() || point.x() > all[at].right()))
        --at;
    return at;
}

void StripLane::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setFont(scaleFont(font()));
    paintLaneGround(painter, rect());
    const std::span<const Strip> all = strips();
    if (all.empty()) {
        painter.setPen(colors::dimText);
        const Node *character = workspace().scene().find(m_character);
        const Node *source = character ? workspace().scene().find(motionSourceOf(*character)) : nullptr;
        painter.drawText(rect().adjusted(12, 0, 0, 0), Qt::AlignVCenter,
                         !character ? tr("Select a character to see its strips")
                         : source   ? tr("Retargeted from %1").arg(source->name)
                                    : tr("The character plays no clip"));
    }

    QStringList names;
    for (const Strip &strip : all) {
        const ClipPtr clip = workspace().scene().clip(strip.clip);
        names << (clip ? clip->name : QString()) +
                     (strip.speed == 1 ? QString() : QString("  ×%1").arg(strip.speed, 0, 'g', 3));
    }
    const std::vector<QRectF> boxes = bars();
    for (std::size_t at = 0; at < all.size(); ++at) {
        const QRectF &box = boxes[at];
        const double ramp = at == 0 ? 0 : std::min(all[at].fade * axis().scale(), box.width());
        painter.setPen(QPen(colors::base, 1));
        painter.setBrush(colors::captured.darker(at % 2 == 0 ? 210 : 155));
        painter.drawPolygon(
            QPolygonF({box.bottomLeft(), {box.left() + ramp, box.top()}, box.topRight(), box.bottomRight()}));

        const double right = std::min<double>(at + 1 < all.size() ? boxes[at + 1].left() : width(), box.right());
        const QRectF label(QPointF(std::max(box.left() + ramp, 0.0) + 5, box.top()), QPointF(right - 2, box.bottom()));

        painter.setPen(colors::text);
        if (label.width() > 0) {
            painter.drawText(label, Qt::AlignVCenter,
                             fittedName(names[static_cast<qsizetype>(at)], names, painter.fontMetrics(),
                                        static_cast<int>(label.width())));
        }
    }
    paintDropPlace(painter);
}

void StripLane::paintDropPlace(QPainter &painter) const
{
    const ClipPtr clip = m_hovering ? workspace().scene().clip(m_hovering->clip) : ClipPtr();
    if (!clip)
        return;
    const Axis axis = this->axis();
    const double right = std::min(axis.pixel(m_hovering->endTime(*clip)), width() + 2.0);
    painter.setPen(colors::text);
    painter.setBrush(QBrush(colors::text, Qt::Dense6Pattern));
    painter.drawRect(QRectF(QPointF(axis.pixel(m_hovering->start), 1), QPointF(right, height() - 2)));
}

std::optional<Strip> StripLane::stripFor(const QDropEvent &event) const
{
    const ClipId clip(QString::fromUtf8(event.mimeData()->data(clipMimeType)));
    const Node *character = workspace().scene().find(m_character);
    if (!character || !character->keeps(clip))
        return std::nullopt;
    const double time = axis().value(event.position().x());
    return Strip{.clip = clip, .start = workspace().scene().timing().snapped(std::max(time, 0.0))};
}

void StripLane::dragEnterEvent(QDragEnterEvent *event)
{
    dragMoveEvent(event);
}

void StripLane::dragMoveEvent(QDragMoveEvent *event)
{
    m_hovering = stripFor(*event);
    event->setAccepted(m_hovering.has_value());
    update();
}

void StripLane::dragLeaveEvent(QDragLeaveEvent *)
{
    m_hovering.reset();
    update();
}

void StripLane::dropEvent(QDropEvent *event)
{
    dragLeaveEvent(nullptr);
    if (const std::optional<Strip> strip = stripFor(*event)) {
        applyOrSay(workspace(), tr("Add Strip"),
                   edit::appendClip(workspace().document().committedScene(), workspace().context(), m_character,
                                    strip->clip, strip->start));
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void StripLane::mousePressEvent(QMouseEvent *event)
{
    const int index = stripAt(event->position());
    if (index < 0)
        return;
    const auto move = [index, character = m_character](const Scene &start, double seconds,
                                                       Qt::KeyboardModifiers modifiers) -> Result<Scene> {
        if (modifiers.testFlag(Qt::ShiftModifier))
            return edit::moveStrips(start, character, index, seconds);
        Strip strip = start.find(character)->strips[index];
        strip.start += seconds;
        return seconds == 0 ? start : edit::setStrip(start, character, index, strip);
    };
    beginDrag(*event, tr("Move Strip"), move);
}

void StripLane::mouseMoveEvent(QMouseEvent *event)
{
    if (!isDragging())
        setCursor(stripAt(event->position()) < 0 ? Qt::ArrowCursor : Qt::SizeHorCursor);
    DragLane::mouseMoveEvent(event);
}

} // namespace marey::timeline
