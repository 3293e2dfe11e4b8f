#pragma once

#include "model/eval/Frame.h"

namespace marey::eval {

/// What has more say in a node's pose, at one frame, than the node's own keys have.

/// The last IK target solved that moves this joint, or turns it as its effector. Null if there is none.
const IkBinding *targetHolding(const Frame &frame, int joint);

enum class Constraint { Parent, Aim };

/// The node's last constraint of this kind. Null if there is none.
const ConstraintBinding *constraintHolding(const Frame &frame, int node, Constraint kind);

} // namespace marey::eval
