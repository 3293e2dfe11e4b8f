#include "widgets/viewport/CameraView.h"

#include "model/edit/poses/Posed.h"
#include "model/eval/Holders.h"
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

void CameraView::measure(bool keepsFocus)
{
    if (!keepsFocus)
        m_distance = render::subjectDistance(m_workspace.frame().compiled(), m_workspace.scene().indexOf(m_node));
    m_shape = renderSize();
}

double CameraView::focusDistance() const
{
    const eval::Frame &frame = m_workspace.frame();
    const int node = m_workspace.scene().indexOf(m_node);
    const eval::ConstraintBinding *aim = eval::constraintHolding(frame, node, eval::Constraint::Aim);
    const double aimed = aim ? (frame.world(aim->node).translation() - frame.world(node).translation()).norm() : 0;
    return aimed > 1e-4 ? aimed : m_distance;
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
        render::cameraAt(eval::viewpointOf(m_workspace.frame(), m_workspace.scene().indexOf(m_node)), focusDistance());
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

render::Camera CameraView::steered(const render::Orbit &to, const QSizeF &picture)
{
    const render::Orbit from = orbit(picture);
    render::Camera own =
        render::cameraAt(eval::viewpointOf(m_workspace.frame(), m_workspace.scene().indexOf(m_node)), focusDistance());
    if (own.projection == render::Projection::Orthographic)
        own.setSpan(own.span() * to.distance / from.distance);
    else
        own.focusDistance *= to.distance / from.distance;
    m_distance = own.focusDistance;
    own.orientation = to.camera().orientation * from.camera().orientation.conjugate() * own.orientation;
    own.position = to.target - own.focusDistance * own.forward();
    return own;
}

document::ChannelValues cameraValues(document::Workspace &workspace, const NodeId &id, const render::Camera &view)
{
    const eval::Frame &frame = workspace.frame();
    const int node = workspace.scene().indexOf(id);
    const kinematics::Transform local = frame.parentWorld(node).inverse() *
                                        kinematics::Transform(Eigen::Translation3d(view.position) * view.orientation);
    document::ChannelValues values;
    if (!local.matrix().allFinite()) {
        emit workspace.message(QObject::tr("The camera cannot be moved while its parent is scaled to nothing."));
        return values;
    }
    edit::putVector(values, frame, node, scene::translationSlot, local.translation());
    if (!eval::constraintHolding(frame, node, eval::Constraint::Aim))
        edit::putVector(values, frame, node, scene::rotationSlot,
                        kinematics::toAngles(eval::aimOf(local), frame.compiled().node(node).joint.order,
                                             frame.vector(node, scene::rotationSlot)));
    if (eval::viewpointOf(frame, node).height)
        values[{id, "height"}] = view.span();
    return values;
}

} // namespace marey::viewport
