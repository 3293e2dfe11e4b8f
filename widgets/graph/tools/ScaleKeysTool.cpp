#include "widgets/graph/tools/ScaleKeysTool.h"

#include "model/edit/keys/KeyTransforms.h"
#include "widgets/common/Theme.h"

#include <QPainter>

namespace marey::graph {

namespace {

/// How far outside the keys the box is drawn, so that its grips do not hide them.
constexpr double margin = 13;

} // namespace

std::optional<QRectF> selectionBox(const KeyCanvas &canvas)
{
    const int count = edit::countKeys(canvas.model().selectedKeys());
    if (count < 2)
        return std::nullopt;
    QPolygonF points;
    for (const KeySpot &spot : canvas.keySpots()) {
        if (canvas.model().isSelected(*spot.channel, spot.time))
            points << spot.at;
    }
    return points.size() < count ? std::nullopt : std::optional(points.boundingRect());
}

std::vector<ScaleGrip> scaleGrips(const KeyCanvas &canvas, const QRectF &box)
{
    std::vector<ScaleGrip> grips;
    if (box.width() >= 1) {
        grips.push_back({Qt::LeftEdge, {box.left() - margin, box.center().y()}});
        grips.push_back({Qt::RightEdge, {box.right() + margin, box.center().y()}});
    }
    if (box.height() >= 1 && canvas.valuePerPixel(canvas.model().selectedKeys().begin()->first) != 0) {
        grips.push_back({Qt::TopEdge, {box.center().x(), box.top() - margin}});
        grips.push_back({Qt::BottomEdge, {box.center().x(), box.bottom() + margin}});
    }
    return grips;
}

void paintSelectionBox(QPainter &painter, const KeyCanvas &canvas)
{
    const std::optional<QRectF> box = selectionBox(canvas);
    const std::vector<ScaleGrip> grips = box ? scaleGrips(canvas, *box) : std::vector<ScaleGrip>();
    if (grips.empty())
        return;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(common::colors::dimText.darker(130), 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(box->adjusted(-margin, -margin, margin, margin));
    for (const ScaleGrip &grip : grips)
        painter.fillRect(QRectF(grip.at - QPointF(3, 3), QSizeF(7, 7)), common::colors::text);
}

ScaleKeysTool::ScaleKeysTool(KeyCanvas &canvas, const QRectF &box, Qt::Edge edge, QPointF from)
    : KeyDrag(canvas.model(), QObject::tr("Scale Keys"), from), m_canvas(canvas), m_box(box), m_edge(edge)
{}

edit::KeyEdit ScaleKeysTool::dragged(const scene::Scene &start, const edit::KeySet &keys, QPointF by,
                                     Qt::KeyboardModifiers modifiers)
{
    if (m_edge == Qt::TopEdge || m_edge == Qt::BottomEdge) {
        const double pivot = m_edge == Qt::TopEdge ? m_box.bottom() : m_box.top();
        const double pulled = m_edge == Qt::TopEdge ? m_box.top() : m_box.bottom();
        return edit::scaleKeyValues(
            start, keys, [&](const ChannelRef &channel) { return m_canvas.valueAt(channel, pivot); },
            1 + by.y() / (pulled - pivot));
    }
    const Interval span = edit::timeSpan(keys);
    const double pivot = m_edge == Qt::LeftEdge ? span.max : span.min;
    const double pulled = m_edge == Qt::LeftEdge ? span.min : span.max;
    double to = pulled + by.x() / m_canvas.timeAxis().scale();
    if (!modifiers.testFlag(Qt::ControlModifier))
        to = start.timing().snapped(to);
    return edit::scaleKeyTimes(start, keys, pivot, (to - pivot) / (pulled - pivot));
}

} // namespace marey::graph
