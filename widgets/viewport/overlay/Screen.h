#pragma once

#include "widgets/render/Camera.h"

#include <QPolygonF>

namespace marey::viewport {

using kinematics::Vector3;

/// A camera and the size of its picture: the way between the world and a viewport's pixels.
struct Screen {
    render::Camera camera;
    QSizeF size;

    bool isInFront(const Vector3 &point) const { return camera.project(point, size).has_value(); }
    /// Where the point shows. One behind the camera gets a place that is finite and means nothing.
    QPointF at(const Vector3 &point) const;
    /// Empty if any of the points is behind the camera.
    QPolygonF line(const std::vector<Vector3> &points) const;
    /// The metres that one pixel covers at the point's depth.
    double pixel(const Vector3 &point) const { return camera.spanAt(point) / std::max(size.height(), 1.0); }

    /// Unit vectors.
    Vector3 right() const { return camera.orientation * Vector3::UnitX(); }
    Vector3 up() const { return camera.orientation * Vector3::UnitY(); }
    Vector3 towardsEye(const Vector3 &from) const;

    /// What shows of a plane at a point of the picture; empty at its horizon and beyond. `normal` has unit length.
    std::optional<Vector3> onPlane(const QPointF &point, const Vector3 &origin, const Vector3 &normal) const;
};

} // namespace marey::viewport
