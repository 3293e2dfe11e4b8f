#pragma once

#include "widgets/graph/KeyCanvas.h"

namespace marey::graph {

/// Selects the keys in a rectangle; with Shift, as well as those selected before.
class BoxSelectTool : public Tool
{
public:
    BoxSelectTool(KeyCanvas &canvas, QPointF from, Qt::KeyboardModifiers modifiers);
    ~BoxSelectTool() override;

    void move(QPointF to, Qt::KeyboardModifiers modifiers) override;
    void release() override { m_released = true; }
    void paint(QPainter &painter) const override;

private:
    KeyCanvas &m_canvas;
    edit::KeySet m_before;
    edit::KeySet m_kept;
    QRectF m_box;
    bool m_released = false;
};

} // namespace marey::graph
