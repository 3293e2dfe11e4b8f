#pragma once

#include "widgets/graph/KeyCanvas.h"

namespace marey::graph {

/// If the pointer stays where it is, it is a click instead.
class PanTool : public Tool
{
public:
    PanTool(KeyCanvas &canvas, QPointF from, std::function<void()> click)
        : m_canvas(canvas), m_last(from), m_click(std::move(click))
    {}

    void move(QPointF to, Qt::KeyboardModifiers) override
    {
        if (m_click && (to - m_last).manhattanLength() < 4)
            return;
        m_click = {};
        m_canvas.pan(to - std::exchange(m_last, to));
    }

    void release() override
    {
        if (m_click)
            m_click();
    }

private:
    KeyCanvas &m_canvas;
    QPointF m_last;
    std::function<void()> m_click;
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
