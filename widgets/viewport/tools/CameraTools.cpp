#include "widgets/viewport/tools/CameraTools.h"

// Both tools change the camera as it is now, not as it was at the press, because it may be following a character.
namespace marey::viewport {

bool OrbitTool::begin(const Press &press)
{
    m_start = m_navigator.orbit();
    return press.button == Qt::LeftButton && !press.modifiers.testFlag(Qt::ShiftModifier);
}

void OrbitTool::drag(const QPointF &from, const QPointF &to)
{
    constexpr double degreesPerPixel = 0.35;
    const QPointF turn = degreesPerPixel * (to - from);
    m_navigator.setOrbit(m_navigator.orbit().turned(-turn.x(), turn.y()));
}

void OrbitTool::cancel()
{
    render::Orbit orbit = m_navigator.orbit();
    orbit.yaw = m_start.yaw;
    orbit.pitch = m_start.pitch;
    m_navigator.setOrbit(orbit);
}

bool PanTool::begin(const Press &press)
{
    m_travel = {};
    return press.button == Qt::RightButton || press.button == Qt::MiddleButton ||
           (press.button == Qt::LeftButton && press.modifiers.testFlag(Qt::ShiftModifier));
}

void PanTool::drag(const QPointF &from, const QPointF &to)
{
    m_travel += to - from;
    m_navigator.setOrbit(m_navigator.orbit().panned(to - from, m_navigator.size()));
}

void PanTool::cancel()
{
    m_navigator.setOrbit(m_navigator.orbit().panned(-m_travel, m_navigator.size()));
}

} // namespace marey::viewport
