#pragma once

#include "widgets/graph/KeyCanvas.h"

namespace marey::graph {

class PanTool : public Tool
{
public:
    PanTool(KeyCanvas &canvas, QPointF from) : m_canvas(canvas), m_last(from) {}

    void move(QPointF to, Qt::KeyboardModifiers) override { m_canvas.pan(to - std::exchange(m_last, to)); }

private:
    KeyCanvas &m_canvas;
    QPointF m_last;
};

/// Drags the playhead along the ruler.
class ScrubTool : public Tool
{
public:
    ScrubTool(KeyCanvas &canvas, QPointF from) : m_canvas(canvas) { ScrubTool::move(from, {}); }

    void move(QPointF to, Qt::KeyboardModifiers) override
    {
        const GraphModel &model = m_canvas.model();
        model.workspace().setTime(model.scene().timing().snapped(m_canvas.timeAxis().value(to.x())));
    }

private:
    KeyCanvas &m_canvas;
};

} // namespace marey::graph
