#include "widgets/render/Orbit.h"

#include <algorithm>

namespace marey::render {

namespace {

constexpr double minDistance = 1e-3;
constexpr double maxDistance = 1e6;

} // namespace

Camera Orbit::camera() const
{
    const kinematics::Quaternion orientation = Eigen::AngleAxisd(kinematics::toRadians(yaw), Vector3::UnitY()) *
                                               Eigen::AngleAxisd(kinematics::toRadians(-pitch), Vector3::UnitX());
    return {.position = target + orientation * Vector3(0, 0, distance),
            .orientation = orientation,
            .projection = projection,
            .focusDistance = distance};
}

Orbit Orbit::turned(double byYaw, double byPitch) const
{
    Orbit result = *this;
    result.yaw = std::remainder(yaw + byYaw, 360);
    result.pitch = std::clamp(pitch + byPitch, -90.0, 90.0);
    return result;
}

Orbit Orbit::panned(const QPointF &pixels, const QSizeF &picture) const
{
    const Camera view = camera();
    Orbit result = *this;
    result.target += view.orientation * Vector3(-pixels.x(), pixels.y(), 0) * (view.span() / picture.height());
    return result;
}

Orbit Orbit::zoomed(double factor, const QPointF &point, const QSizeF &picture) const
{
    const double closer = std::clamp(distance * factor, minDistance, maxDistance);
    const QPointF centre(picture.width() / 2, picture.height() / 2);
    Orbit result = panned((centre - point) * (1 - closer / distance), picture);
    result.distance = closer;
    return result;
}

Orbit Orbit::framing(const Eigen::AlignedBox3d &box, const QSizeF &picture) const
{
    if (box.isEmpty() || !box.sizes().allFinite() || picture.isEmpty())
        return *this;
    constexpr double fill = 0.95;
    // A point has no size to fit, so it is shown with a metre of its surroundings.
    const Vector3 half = box.sizes().norm() > 1e-9 ? Vector3(box.sizes() / 2) : Vector3::Constant(0.5);
    const Camera view = camera();
    const double slope = fill * view.span() / (2 * distance);
    const double aspect = picture.width() / picture.height();

    double needed = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vector3 signs(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        const Vector3 at = view.orientation.conjugate() * Vector3(half.cwiseProduct(signs));
        const double depth = std::max(std::abs(at.x()) / aspect, std::abs(at.y())) / slope;
        needed = std::max(needed, projection == Projection::Perspective ? depth + at.z() : depth);
    }
    Orbit result = *this;
    result.target = box.center();
    result.distance = std::clamp(needed, minDistance, maxDistance);
    return result;
}

} // namespace marey::render
