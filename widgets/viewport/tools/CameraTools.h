#pragma once

#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/tools/Tool.h"

namespace marey::viewport {

/// A left drag turns the camera round its target.
class OrbitTool : public Tool
{
public:
    explicit OrbitTool(Navigator &navigator) : m_navigator(navigator) {}

    bool begin(const Press &press) override;
    void drag(const QPointF &from, const QPointF &to) override;
    void finish() override { m_navigator.endDrag(true); }
    void cancel() override;
    Qt::CursorShape cursor() const override { return Qt::ClosedHandCursor; }

private:
    Navigator &m_navigator;
    render::Orbit m_start;
};

/// A right or middle drag, or a left one with Shift, slides the camera sideways.
class PanTool : public Tool
{
public:
    explicit PanTool(Navigator &navigator) : m_navigator(navigator) {}

    bool begin(const Press &press) override;
    void drag(const QPointF &from, const QPointF &to) override;
    void finish() override { m_navigator.endDrag(true); }
    void cancel() override;
    Qt::CursorShape cursor() const override { return Qt::SizeAllCursor; }

private:
    Navigator &m_navigator;
    QPointF m_travel;
};

} // namespace marey::viewport
