#include "widgets/render/Camera.h"

namespace marey::render {

namespace {

/// Negative for an orthographic camera, which sees behind itself so that zooming in cuts nothing away.
double nearDepth(const Camera &camera)
{
    return camera.nearDistance.value_or(camera.focusDistance *
                                        (camera.projection == Projection::Perspective ? 0.02 : -200));
}

} // namespace

double Camera::span() const
{
    return 2 * focusDistance * std::tan(kinematics::toRadians(fov) / 2);
}

void Camera::setSpan(double metres)
{
    fov = 2 * kinematics::toDegrees(std::atan(metres / (2 * focusDistance)));
}

double Camera::spanAt(const Vector3 &point) const
{
    if (projection == Projection::Orthographic)
        return span();
    return span() * std::max(forward().dot(point - position), nearDepth(*this)) / focusDistance;
}

Eigen::Matrix4d Camera::toClip(double aspect) const
{
    const double nearest = nearDepth(*this);
    Eigen::Matrix4d lens = Eigen::Matrix4d::Zero();
    if (projection == Projection::Perspective) {
        const double farthest = 1e4 * focusDistance;
        lens(1, 1) = 2 * focusDistance / span();
        lens(2, 2) = (nearest + farthest) / (nearest - farthest);
        lens(2, 3) = 2 * nearest * farthest / (nearest - farthest);
        lens(3, 2) = -1;
    } else {
        const double farthest = 200 * focusDistance;
        lens(1, 1) = 2 / span();
        lens(2, 2) = 2 / (nearest - farthest);
        lens(2, 3) = (nearest + farthest) / (nearest - farthest);
        lens(3, 3) = 1;
    }
    lens(0, 0) = lens(1, 1) / aspect;
    return lens * Eigen::Isometry3d(orientation.conjugate() * Eigen::Translation3d(-position)).matrix();
}

std::optional<QPointF> Camera::project(const Vector3 &point, const QSizeF &picture) const
{
    const Vector3 local = orientation.conjugate() * (point - position);
    if (-local.z() < nearDepth(*this))
        return std::nullopt;
    const double scale = picture.height() / spanAt(point);
    return QPointF(picture.width() / 2 + scale * local.x(), picture.height() / 2 - scale * local.y());
}

Ray Camera::rayThrough(const QPointF &point, const QSizeF &picture) const
{
    const double scale = span() / picture.height();
    const Vector3 aside =
        orientation * Vector3(scale * (point.x() - picture.width() / 2), scale * (picture.height() / 2 - point.y()), 0);
    if (projection == Projection::Orthographic)
        return {position + aside + nearDepth(*this) * forward(), forward()};
    const Vector3 toFocusPlane = aside + focusDistance * forward();
    return {position + toFocusPlane * (nearDepth(*this) / focusDistance), toFocusPlane.normalized()};
}

} // namespace marey::render
