#pragma once

#include "model/kinematics/Math.h"

#include <QPointF>
#include <QSizeF>

#include <optional>

namespace marey::render {

using kinematics::Vector3;

enum class Projection { Perspective, Orthographic };

struct Ray {
    Vector3 origin;
    /// Unit length.
    Vector3 direction;
};

/// Looks along its -Z, with its Y up. Points of a picture are in pixels from the top left corner.
struct Camera {
    Vector3 position{0, 0, 5};
    kinematics::Quaternion orientation = kinematics::Quaternion::Identity();
    Projection projection = Projection::Perspective;
    /// The vertical angle, in degrees.
    double fov = 35;
    /// How far ahead the subject is, above zero. It sets the clipping planes and the scale of the grid and shadows; an
    /// orthographic camera shows what a perspective one would show at this distance.
    double focusDistance = 5;
    /// Nothing nearer is seen. If not set, it follows the focus.
    std::optional<double> nearDistance;

    Vector3 forward() const { return orientation * -Vector3::UnitZ(); }
    Vector3 focus() const { return position + focusDistance * forward(); }
    /// The height of the view at the focus, in metres.
    double span() const;
    /// Changes the field of view.
    void setSpan(double metres);
    /// The height of the view at the depth of `point`.
    double spanAt(const Vector3 &point) const;

    /// From the world to OpenGL's clip space; `aspect` is width over height.
    Eigen::Matrix4d toClip(double aspect) const;
    /// Empty if the point is behind the camera.
    std::optional<QPointF> project(const Vector3 &point, const QSizeF &picture) const;
    /// Starts on the near clipping plane.
    Ray rayThrough(const QPointF &point, const QSizeF &picture) const;
};

} // namespace marey::render
