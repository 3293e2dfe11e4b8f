#pragma once

#include "model/animation/Geometry.h"

namespace marey::animation {

/// A skeleton at one instant: each bone's translation, rotation and scale in its parent's axes, applied as T * R * S.
/// Every pose of a skeleton has the same parts as its rest pose.
struct Pose {
    /// Goes this share of the way to `other`, rotations on their shortest arcs.
    void blend(const Pose &other, double share);

    bool operator==(const Pose &) const = default;

    /// By bone.
    std::vector<Vector3> translations;
    std::vector<Quaternion> rotations;
    /// By bone; empty for a skeleton that is never scaled, which spares most captures the work.
    std::vector<Vector3> scales;
    /// By Skeleton::extras.
    std::vector<double> extras;
    /// By bone: what its rotation channels show, in degrees. Empty unless the pose was read from those.
    std::vector<Vector3> angles;
};

} // namespace marey::animation
