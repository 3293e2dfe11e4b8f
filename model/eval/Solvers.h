#pragma once

#include "model/eval/IkBindings.h"

#include <variant>

namespace marey::eval {

/// A constraint, with its references resolved to node indices.
struct ConstraintBinding {
    int node = 0;
    /// What it moves.
    int subject = 0;
    int target = 0;
    int weightSlot = 0;

    /// Set for an aim: the unit direction that points at the target, in the subject's axes.
    std::optional<kinematics::Vector3> aimAxis;
    bool isUpright = false;
};

/// A node to evaluate again with all below it, because a constraint has moved its path, or what it reaches for or
/// looks at.
struct Replay {
    int node = 0;
};

/// What changes a frame after every node has its own pose.
using Solver = std::variant<IkBinding, ConstraintBinding, Replay>;

/// Those that have a subject and a target, in the scene's order.
std::vector<ConstraintBinding> bindConstraints(const scene::Scene &scene, const scene::Catalog &catalog);

/// Each after those that move what it reads. A cycle through a constraint is an everyday thing, as when a head aims at
/// a ball and later carries it; there the parent constraint goes last, and the others see the ball where its keys put
/// it.
std::vector<Solver> orderSolvers(const scene::Scene &scene, const scene::Catalog &catalog,
                                 std::span<const IkBinding> targets, std::span<const ConstraintBinding> constraints);

} // namespace marey::eval
