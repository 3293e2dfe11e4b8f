#pragma once

#include <QPainter>

/// The small signs that mean the same in every view. Each is about nine pixels across.
namespace marey::common {

/// A diamond, which stands for keys.
void drawKeyMark(QPainter &painter, QPointF center, const QColor &outline, const QColor &fill, double radius = 4.5);
/// Three upright bars, which stand for samples.
void drawCaptureMark(QPainter &painter, QPointF center, const QColor &color);

} // namespace marey::common
