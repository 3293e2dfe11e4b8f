#pragma once

#include "widgets/common/Axis.h"

#include <QColor>
#include <QRectF>

class QPainter;

/// The marks that every view of time shares.
namespace marey::common {

/// Small print, for scales.
QFont scaleFont(const QFont &base);

/// Ticks along the bottom of `area`, with their labels above, but for those that the playhead's flag would cut.
void paintRuler(QPainter &painter, const QRectF &area, const std::vector<Tick> &ticks, double playheadX);
/// A line from the top of `area` to its bottom, under a flag that stays within it.
void paintPlayhead(QPainter &painter, const QRectF &area, double x, const QString &label);

} // namespace marey::common
