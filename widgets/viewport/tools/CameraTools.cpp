#include "widgets/viewport/tools/CameraTools.h"

// Both tools change the camera as it is now, not as it was at the press, because it may be following a character.
namespace marey::viewport {

bool OrbitTool::begin(const Press &press)
{
    if (press.button != Qt::LeftButton || press.modifiers.testFlag(Qt::ShiftModifier))
        return false;
    m_start = m_navigator.orbit();
    m_navigator.beginDrag();
    return true;
}

void OrbitTool::drag(const QPointF &from, const QPointF &to)
{
    constexpr double degreesPerPixel = 0.35;
    const QPointF turn = degreesPerPixel * (to - from);
    m_navigator.moveView(m_navigator.orbit().turned(-turn.x(), turn.y()));
}

void OrbitTool::cancel()
{
    if (m_navigator.endDrag(false))
        return;
    render::Orbit orbit = m_navigator.orbit();
    orbit.yaw = m_start.yaw;
    orbit.pitch = m_start.pitch;
    m_navigator.setOrbit(orbit);
}

bool PanTool::begin(const Press &press)
{
    const bool isShiftDrag = press.button == Qt::LeftButton && press.modifiers.testFlag(Qt::ShiftModifier);
    if (press.button != Qt::RightButton && press.button != Qt::MiddleButton && !isShiftDrag)
        return false;
    m_travel = {};
    m_navigator.beginDrag();
    return true;
}

void PanTool::drag(const QPointF &from, const QPointF &to)
{
    m_travel += to - from;
    m_navigator.moveView(m_navigator.orbit().panned(to - from, m_navigator.size()));
}

void PanTool::cancel()
{
    if (m_navigator.endDrag(false))
        return;
    m_navigator.setOrbit(m_navigator.orbit().panned(-m_travel, m_navigator.size()));
}

} // namespace marey::viewport
