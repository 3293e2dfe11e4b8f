#include "widgets/graph/tools/BoxSelectTool.h"

#include "widgets/common/Theme.h"

#include <QPainter>

namespace marey::graph {

BoxSelectTool::BoxSelectTool(KeyCanvas &canvas, QPointF from, Qt::KeyboardModifiers modifiers)
    : m_canvas(canvas),
      m_before(canvas.model().selectedKeys()),
      m_kept(modifiers.testFlag(Qt::ShiftModifier) ? m_before : edit::KeySet()),
      m_box(from, from)
{
    canvas.model().selectKeys(m_kept);
}

BoxSelectTool::~BoxSelectTool()
{
    if (!m_released)
        m_canvas.model().selectKeys(m_before);
}

void BoxSelectTool::move(QPointF to, Qt::KeyboardModifiers)
{
    m_box.setBottomRight(to);
    const QRectF reach = m_box.normalized().adjusted(-1, -1, 1, 1);
    edit::KeySet keys = m_kept;
    for (const KeySpot &spot : m_canvas.keySpots()) {
        if (reach.contains(spot.at))
            keys[*spot.channel].insert(spot.time);
    }
    m_canvas.model().selectKeys(keys);
    m_canvas.update();
}

void BoxSelectTool::paint(QPainter &painter) const
{
    QColor fill = common::colors::accent;
    fill.setAlpha(30);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(common::colors::accent);
    painter.setBrush(fill);
    painter.drawRect(m_box.normalized());
}

} // namespace marey::graph
