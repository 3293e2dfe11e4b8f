#pragma once

#include "model/animation/Motion.h"

#include <optional>

namespace marey::animation {

/// The turn about Y, and then the shift, that take a cycle's first pose to its last.
struct Lap {
    /// This share of it at a steady pace, which is along an arc if it turns. Beyond 0 and 1 it goes on.
    Lap at(double share) const;
    Lap inverse() const { return {-turn, -(yaw(-turn) * shift)}; }
    Vector3 operator*(const Vector3 &point) const { return yaw(turn) * point + shift; }
    /// Moves the whole figure.
    void carry(const Skeleton &skeleton, Pose &pose) const;

    double turn = 0;
    Vector3 shift = Vector3::Zero();
};

/// Set if the motion is short, and ends in the pose that it starts in. The skeleton must have hips.
std::optional<Lap> lapOf(const Skeleton &skeleton, const Motion &motion);

/// A cycle between whole laps of itself, so that whatever filters it along time leaves it a cycle.
struct Repeated {
    Repeated(const Skeleton &skeleton, const Motion &once, const Lap &lap);

    Motion motion;
    FrameRange cycle;
};

/// Spreads over the motion whatever keeps its last pose from being its first, one lap on.
void closeLap(const Skeleton &skeleton, const Lap &lap, Motion &motion);

} // namespace marey::animation
