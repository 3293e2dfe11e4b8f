#pragma once

#include "widgets/graph/CurvePlot.h"
#include "widgets/graph/tools/HandleTool.h"

/// The layers of the curve graph, from the back to the front. `area` is the plot's rectangle.
namespace marey::graph {

/// Level lines across the area, and their values to the left of it.
void paintValueGrid(QPainter &painter, const QRectF &area, const common::Axis &values);
void paintCurves(QPainter &painter, const QRectF &area, const std::vector<CurvePlot> &plots);

enum class Overlay { Velocity, Acceleration };
/// Draws the derivative of each curve about the middle of the area, all to one scale. Returns a line that gives it.
QString paintOverlay(QPainter &painter, const QRectF &area, const std::vector<CurvePlot> &plots, Overlay overlay);

void paintHandles(QPainter &painter, const std::vector<HandleSpot> &handles);
void paintKeys(QPainter &painter, const std::vector<CurvePlot> &plots, const GraphModel &model);
/// Centred lines of text, up from the bottom.
void paintNotes(QPainter &painter, const QRectF &area, const std::vector<std::pair<QString, QColor>> &notes);

} // namespace marey::graph
