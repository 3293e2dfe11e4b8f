#pragma once

#include "model/kinematics/Math.h"

#include <QStringView>

#include <array>

namespace marey::kinematics {

/// The axes (0 for X) of three turns about fixed axes, the first made first: XYZ is Rz * Ry * Rx.
struct RotationOrder {
    std::array<int, 3> axes{0, 1, 2};

    /// From letters such as "zxy", in either case. Other letters and repeats are passed over, and missing axes are
    /// put last.
    static RotationOrder fromName(QStringView name);
    QString name() const;

    bool operator==(const RotationOrder &) const = default;
};

/// `degrees` holds the angles about X, Y and Z, whatever their order.
Quaternion fromAngles(const Vector3 &degrees, RotationOrder order = {});

/// Of all the angles that give this rotation, those closest to `near`, so that a run of rotations gives continuous
/// curves. In gimbal lock, the first turn keeps its angle from `near`.
Vector3 toAngles(const Quaternion &rotation, RotationOrder order = {}, const Vector3 &near = Vector3::Zero());

/// The angle plus whole turns that is closest to `near`. Degrees.
double nearestTurn(double angle, double near);

} // namespace marey::kinematics
