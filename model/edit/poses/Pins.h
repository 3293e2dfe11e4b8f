#pragma once

#include "model/edit/nodes/Nodes.h"
#include "model/edit/poses/Posed.h"

namespace marey::edit {

/// Pinning a hand or a foot with an IK target, and going between IK and FK with no jump.

/// Adds a target for the limb that the node is part of, where that limb ends at `time`, and gives that target. Its
/// chain is the whole limb; a knee or an elbow gets its bend axis, and a hand or a foot is turned by the target. A last
/// bone with nothing at its end gets a group there. Fails if no joint moves the node.
Result<NodeEdit> addIkTarget(const scene::Scene &scene, const eval::Context &context, const NodeId &id, double time);

/// Has a target hold the limb from `time` on, where it is then, and gives that target. One is added if the limb has
/// none; on a body that does not move it holds at all times. `id` may be any part of the limb, or its target.
Result<NodeEdit> pinLimb(const scene::Scene &scene, const eval::Context &context, const NodeId &id, double time,
                         KeyStyle style = {});

/// Keys the limb's joints as its target has posed them, and gives them back their say from `time` on. Gives the joints.
Result<NodeEdit> releaseLimb(const scene::Scene &scene, const eval::Context &context, const NodeId &id, double time,
                             KeyStyle style = {});

/// Adds the values that put a target, and its pole, where they hold its limb in the pose that `fk` has.
void putTargetOnLimb(ChannelValues &values, const eval::Frame &fk, const eval::IkBinding &binding);

} // namespace marey::edit
