#pragma once

#include "widgets/render/Camera.h"

namespace marey::render {

/// An upright camera that circles a target. By default it gives a three-quarter view of a person at the origin.
struct Orbit {
    Vector3 target{0, 0.8, 0};
    /// Degrees round Y, from +Z towards +X.
    double yaw = 50;
    /// Degrees above the target, from -90 to 90.
    double pitch = 14;
    double distance = 6;
    Projection projection = Projection::Perspective;

    Camera camera() const;

    Orbit turned(double byYaw, double byPitch) const;
    /// What is at the target's depth moves by `pixels` in the picture.
    Orbit panned(const QPointF &pixels, const QSizeF &picture) const;
    /// Multiplies the distance, within limits. What is at the target's depth under `point` stays there.
    Orbit zoomed(double factor, const QPointF &point, const QSizeF &picture) const;
    /// From the same direction, just far enough to show the box with a margin. An empty box changes nothing.
    Orbit framing(const Eigen::AlignedBox3d &box, const QSizeF &picture) const;
};

} // namespace marey::render
