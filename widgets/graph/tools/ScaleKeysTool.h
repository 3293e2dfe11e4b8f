#pragma once

#include "widgets/graph/KeyCanvas.h"
#include "widgets/graph/tools/KeyDrag.h"

namespace marey::graph {

/// A grip on one side of the box round the selected keys.
struct ScaleGrip {
    Qt::Edge edge;
    QPointF at;
};

/// The box that the selected keys in view fill; empty unless there are two or more, and all are in view.
std::optional<QRectF> selectionBox(const KeyCanvas &canvas);
/// The grips of the sides that can be pulled.
std::vector<ScaleGrip> scaleGrips(const KeyCanvas &canvas, const QRectF &box);
void paintSelectionBox(QPainter &painter, const KeyCanvas &canvas);

/// Pulls one side of the box, and scales the keys about the other.
class ScaleKeysTool : public KeyDrag
{
public:
    ScaleKeysTool(KeyCanvas &canvas, const QRectF &box, Qt::Edge edge, QPointF from);

protected:
    edit::KeyEdit dragged(const scene::Scene &start, const edit::KeySet &keys, QPointF by,
                          Qt::KeyboardModifiers modifiers) override;

private:
    KeyCanvas &m_canvas;
    QRectF m_box;
    Qt::Edge m_edge;
};

} // namespace marey::graph
