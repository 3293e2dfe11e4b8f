#pragma once

#include "model/kinematics/Chain.h"

namespace marey::kinematics {

enum class Start {
    FromRest,  ///< The pose knows nothing of the target, so it is first bent and aimed roughly
    FromGuess, ///< The pose is nearly right
};

/// Moves the effector towards the target by damped least squares, never leaving the limits. Only if that gets stuck
/// does it try again from other poses, always the same ones. Leaves balls' angles stale; see Link::setFreedoms.
void solveLeastSquares(Chain &chain, const Vector3 &target, Start start);

} // namespace marey::kinematics
