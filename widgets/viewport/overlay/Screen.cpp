#include "widgets/viewport/overlay/Screen.h"

namespace marey::viewport {

QPointF Screen::at(const Vector3 &point) const
{
    const Vector3 local = camera.orientation.conjugate() * (point - camera.position) / pixel(point);
    return {size.width() / 2 + local.x(), size.height() / 2 - local.y()};
}

QPolygonF Screen::line(const std::vector<Vector3> &points) const
{
    QPolygonF shown;
    for (const Vector3 &point : points) {
        const std::optional<QPointF> place = camera.project(point, size);
        if (!place)
            return {};
        shown << *place;
    }
    return shown;
}

Vector3 Screen::towardsEye(const Vector3 &from) const
{
    if (camera.projection == render::Projection::Orthographic)
        return -camera.forward();
    return kinematics::directionOr(camera.position - from, -camera.forward());
}

std::optional<Vector3> Screen::onPlane(const QPointF &point, const Vector3 &origin, const Vector3 &normal) const
{
    const render::Ray ray = camera.rayThrough(point, size);
    const double slope = ray.direction.dot(normal);
    if (std::abs(slope) < 0.01)
        return std::nullopt;
    const double distance = (origin - ray.origin).dot(normal) / slope;
    if (distance < 0 && camera.projection == render::Projection::Perspective)
        return std::nullopt;
    return ray.origin + distance * ray.direction;
}

} // namespace marey::viewport
