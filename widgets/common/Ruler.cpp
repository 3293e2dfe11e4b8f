#include "widgets/common/Ruler.h"

#include "widgets/common/Theme.h"

#include <QPainter>

#include <cmath>

namespace marey::common {

QFont scaleFont(const QFont &base)
{
    QFont font = base;
    font.setPixelSize(11);
    return font;
}

void paintRuler(QPainter &painter, const QRectF &area, const std::vector<Tick> &ticks, double playheadX)
{
    painter.setPen(colors::dimText);
    for (const Tick &tick : ticks) {
        const bool major = !tick.label.isEmpty();
        const double height = major ? 6 : 3;
        painter.fillRect(QRectF(std::floor(tick.pixel), area.bottom() - height, 1, height),
                         colors::dimText.darker(major ? 120 : 180));
        const double half = painter.fontMetrics().horizontalAdvance(tick.label) / 2.0;
        const bool covered = std::abs(tick.pixel - playheadX) < 2 * half + 10;
        if (major && !covered && tick.pixel - half >= area.left() && tick.pixel + half <= area.right())
            painter.drawText(QPointF(std::round(tick.pixel - half), area.top() + 13), tick.label);
    }
}

void paintPlayhead(QPainter &painter, const QRectF &area, double x, const QString &label)
{
    const double width = std::max(20, painter.fontMetrics().horizontalAdvance(label) + 10);
    if (x < area.left() || x > area.right() || width > area.width())
        return;
    x = std::floor(x) + 0.5;
    const QRectF flag(std::round(std::clamp(x - width / 2, area.left(), area.right() - width)), area.top() + 1, width,
                      16);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colors::accent, 1.5));
    painter.drawLine(QPointF(x, flag.center().y()), QPointF(x, area.bottom()));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors::accent);
    painter.drawRoundedRect(flag, 3, 3);
    painter.setPen(colors::base);
    painter.drawText(flag, Qt::AlignCenter, label);
}

} // namespace marey::common
