#include "widgets/viewport/overlay/Strokes.h"

#include "widgets/common/Theme.h"

namespace marey::viewport {

namespace {

QPen edgeOf(const QColor &color, double width)
{
    return {faded(Qt::black, 0.45 * color.alphaF()), width + 1.6, Qt::SolidLine, Qt::RoundCap, Qt::BevelJoin};
}

} // namespace

QColor faded(QColor color, double opacity)
{
    color.setAlphaF(color.alphaF() * static_cast<float>(opacity));
    return color;
}

void stroke(QPainter &painter, const QPolygonF &line, const QColor &color, double width)
{
    painter.setPen(edgeOf(color, width));
    painter.drawPolyline(line);
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap, Qt::BevelJoin));
    painter.drawPolyline(line);
}

void strokeDashed(QPainter &painter, const QPolygonF &line, const QColor &color)
{
    QPen pen(color, 1.3, Qt::CustomDashLine, Qt::FlatCap);
    pen.setDashPattern({4, 3});
    painter.setPen(pen);
    painter.drawPolyline(line);
}

void fill(QPainter &painter, const QPolygonF &shape, const QColor &color)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(shape, Qt::WindingFill);
}

void drawSolid(QPainter &painter, const QPolygonF &shape, const QColor &color)
{
    painter.setPen(edgeOf(color, 0));
    painter.setBrush(Qt::NoBrush);
    painter.drawPolygon(shape);
    fill(painter, shape, color);
}

void drawDot(QPainter &painter, const QPointF &center, double radius, const QColor &color)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(edgeOf(color, 0).color());
    painter.drawEllipse(center, radius + 0.8, radius + 0.8);
    painter.setBrush(color);
    painter.drawEllipse(center, radius, radius);
}

void drawCircle(QPainter &painter, const QPointF &center, double radius, const QColor &color, double width)
{
    painter.setBrush(Qt::NoBrush);
    for (const QPen &pen : {edgeOf(color, width), QPen(color, width)}) {
        painter.setPen(pen);
        painter.drawEllipse(center, radius, radius);
    }
}

void drawLabel(QPainter &painter, const Screen &screen, QPointF topLeft, const QString &text, const QColor &color)
{
    const QString shown =
        painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(screen.size.width()) - 24);
    const QSizeF plate = painter.fontMetrics().size(0, shown) + QSize(16, 8);
    topLeft.setX(std::round(std::max(4.0, std::min(topLeft.x(), screen.size.width() - plate.width() - 4))));
    topLeft.setY(std::round(std::max(4.0, std::min(topLeft.y(), screen.size.height() - plate.height() - 4))));
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(common::colors::base, 0.85));
    painter.drawRoundedRect(QRectF(topLeft, plate), 4, 4);
    painter.setPen(color);
    painter.drawText(QRectF(topLeft, plate), Qt::AlignCenter, shown);
}

std::vector<Vector3> arc(const Vector3 &center, const Vector3 &u, const Vector3 &v, double from, double to)
{
    const int steps = static_cast<int>(std::clamp(std::ceil(std::abs(to - from) / 5), 1.0, 144.0));
    std::vector<Vector3> points;
    for (int step = 0; step <= steps; ++step) {
        const double angle = kinematics::toRadians(std::lerp(from, to, static_cast<double>(step) / steps));
        points.emplace_back(center + std::cos(angle) * u + std::sin(angle) * v);
    }
    return points;
}

double distanceTo(const QPolygonF &line, const QPointF &point)
{
    double nearest = std::numeric_limits<double>::infinity();
    for (qsizetype end = 1; end < line.size(); ++end) {
        const QPointF along = line[end] - line[end - 1];
        const QPointF offset = point - line[end - 1];
        const double part = QPointF::dotProduct(offset, along) / std::max(QPointF::dotProduct(along, along), 1e-12);
        nearest = std::min(nearest, length(offset - std::clamp(part, 0.0, 1.0) * along));
    }
    return nearest;
}

double length(const QPointF &vector)
{
    return std::hypot(vector.x(), vector.y());
}

} // namespace marey::viewport
