#pragma once

#include "model/edit/nodes/Nodes.h"
#include "model/eval/Context.h"

/// Edits that place a node at one time. An animated channel gets there by moving its whole curve.
namespace marey::edit {

/// A place in the hierarchy.
struct Place {
    /// Empty for the top level.
    NodeId parent;
    /// The child to go in front of; empty to go last.
    NodeId before;
};

/// Whether the parent is one of these nodes or lies below one.
bool wouldMakeCycle(const scene::Scene &scene, const NodeIds &ids, const NodeId &parent);

/// Moves the subtrees, in the scene's order, keeping the world pose that each has at `time`. Warns of each node whose
/// pose cannot be kept, and fails on a cycle. A node that follows a path goes on doing so.
Result<scene::Scene> reparent(const scene::Scene &scene, const eval::Context &context, const NodeIds &ids,
                              const Place &place, double time);

/// `after`, with the node put where it is in `before` at `time`, as far as that can be done. Both have the node.
scene::Scene keepWorldPose(const scene::Scene &before, const scene::Scene &after, const eval::Context &context,
                           const NodeId &id, double time);

/// Puts each node at its parent's origin and in line with its axes at `time`. A joint keeps the turn that is its pose.
scene::Scene snapToParent(const scene::Scene &scene, const eval::Context &context, const NodeIds &ids, double time);

} // namespace marey::edit
