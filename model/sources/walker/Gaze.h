#pragma once

#include "model/animation/Motion.h"

namespace marey::animation {

/// How far a head turns from +Z to see something, within what a neck allows.
struct Gaze {
    /// `sight` is from the eyes to the thing.
    explicit Gaze(const Vector3 &sight);

    Quaternion turn() const { return yaw(across) * Eigen::AngleAxisd(down, Vector3::UnitX()); }

    /// Radians.
    double across = 0;
    double down = 0;
    /// It falls from 1 to 0 as the thing goes behind, where `across` changes sides.
    double interest = 0;
};

} // namespace marey::animation
