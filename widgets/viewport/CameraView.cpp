#include "widgets/viewport/CameraView.h"

#include "widgets/render/SceneCamera.h"
#include "widgets/viewport/RenderSize.h"

namespace marey::viewport {

using kinematics::toDegrees;

CameraView::CameraView(const document::Workspace &workspace, NodeId node)
    : m_workspace(workspace), m_node(std::move(node))
{}

bool CameraView::exists() const
{
    const scene::Node *node = m_workspace.scene().find(m_node);
    return node && eval::isCamera(*node);
}

void CameraView::measure()
{
    m_distance = render::subjectDistance(m_workspace.frame().compiled(), m_workspace.scene().indexOf(m_node));
    m_shape = renderSize();
}

QRectF CameraView::frameIn(const QSizeF &picture) const
{
    QRectF frame({}, m_shape.scaled(0.9 * picture, Qt::KeepAspectRatio));
    frame.moveCenter(QRectF({}, picture).center());
    return frame;
}

render::Camera CameraView::camera(const QSizeF &picture) const
{
    render::Camera camera =
        render::cameraAt(eval::viewpointOf(m_workspace.frame(), m_workspace.scene().indexOf(m_node)), m_distance);
    camera.setSpan(camera.span() * picture.height() / frameIn(picture).height());
    return camera;
}

render::Orbit CameraView::orbit(const QSizeF &picture) const
{
    const render::Camera seen = camera(picture);
    // Looking straight up or down, only the camera's sides tell which way it faces.
    const render::Vector3 back = -seen.forward();
    const render::Vector3 right = seen.orientation * render::Vector3::UnitX();
    const bool isVertical = std::abs(back.y()) > 1 - 1e-9;
    render::Orbit orbit{.target = seen.focus(),
                        .yaw =
                            toDegrees(isVertical ? std::atan2(-right.z(), right.x()) : std::atan2(back.x(), back.z())),
                        .pitch = toDegrees(std::asin(std::clamp(back.y(), -1.0, 1.0))),
                        .projection = seen.projection};
    orbit.distance *= seen.span() / orbit.camera().span();
    return orbit.target.allFinite() ? orbit : render::Orbit();
}

} // namespace marey::viewport
