#include "widgets/common/Marks.h"

#include <cmath>

namespace marey::common {

void drawKeyMark(QPainter &painter, QPointF center, const QColor &outline, const QColor &fill, double radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(outline, 1.2));
    painter.setBrush(fill);
    painter.drawPolygon(QPolygonF({{0, -radius}, {radius, 0}, {0, radius}, {-radius, 0}}).translated(center));
    painter.restore();
}

void drawCaptureMark(QPainter &painter, QPointF center, const QColor &color)
{
    const QPointF origin(std::floor(center.x()), std::floor(center.y()));
    for (const QRectF &bar : {QRectF(-4, -2, 2, 4), QRectF(-1, -4, 2, 8), QRectF(2, -3, 2, 6)})
        painter.fillRect(bar.translated(origin), color);
}

} // namespace marey::common
