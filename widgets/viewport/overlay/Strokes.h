#pragma once

#include "widgets/viewport/overlay/Screen.h"

#include <QPainter>

/// The marks that overlays are made of. Each has a dark edge, so that it reads over a pale body as over the backdrop.
namespace marey::viewport {

QColor faded(QColor color, double opacity);

void stroke(QPainter &painter, const QPolygonF &line, const QColor &color, double width);
void strokeDashed(QPainter &painter, const QPolygonF &line, const QColor &color);
void fill(QPainter &painter, const QPolygonF &shape, const QColor &color);
/// Filled and edged.
void drawSolid(QPainter &painter, const QPolygonF &shape, const QColor &color);
void drawDot(QPainter &painter, const QPointF &center, double radius, const QColor &color);
void drawCircle(QPainter &painter, const QPointF &center, double radius, const QColor &color, double width);
/// Text on a dark plate, moved as far as it must be to stay in the picture.
void drawLabel(QPainter &painter, const Screen &screen, QPointF topLeft, const QString &text, const QColor &color);

/// The points center + u cos a + v sin a, for a between two angles in degrees.
std::vector<Vector3> arc(const Vector3 &center, const Vector3 &u, const Vector3 &v, double from, double to);
/// In pixels; infinite for fewer than two points.
double distanceTo(const QPolygonF &line, const QPointF &point);
double length(const QPointF &vector);

} // namespace marey::viewport
