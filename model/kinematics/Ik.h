#pragma once

#include "model/kinematics/Chain.h"

#include <optional>

namespace marey::kinematics {

/// In world space.
struct IkGoal {
    Vector3 target = Vector3::Zero();
    /// What a two-bone limb's knee or elbow points at. Without one it keeps the side that it is on.
    std::optional<Vector3> pole;
    /// The last fraction of a two-bone limb's reach, from 0 to 1, in which it falls short of the target so as to ease
    /// into being straight.
    double softness = 0;
    /// From 0, the pose as it was, to 1.
    double weight = 1;
    /// The unit axis about which a two-bone limb's knee or elbow bends from straight. Without one it keeps the plane
    /// that it is bent in, which a straight limb lacks.
    std::optional<Vector3> bendAxis;
    /// Radians by which the knee or elbow is then turned about the line to the target.
    double swivel = 0;
};

/// Poses the chain, which starts within its limits, so that its effector is at the target or as near as they allow.
///
/// A limb of two bones is solved in closed form, and any other chain by damped least squares. The result depends only
/// on the arguments; it is always finite; and without a pole or a swivel, a target where the effector is changes
/// nothing.
void solveIk(Chain &chain, const IkGoal &goal);

} // namespace marey::kinematics
