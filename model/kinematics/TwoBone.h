#pragma once

#include "model/kinematics/Ik.h"

namespace marey::kinematics {

/// If just two of the chain's joints move the effector, and they form a limb (a free joint over a free or a one-axis
/// one, or two parallel hinges), poses them in closed form and clamps them to their limits. Returns the point aimed at:
/// the target, drawn in to what the limb can reach. Otherwise changes nothing.
std::optional<Vector3> solveTwoBone(Chain &chain, const IkGoal &goal);

} // namespace marey::kinematics
