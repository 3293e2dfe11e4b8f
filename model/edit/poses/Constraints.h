#pragma once

#include "model/edit/keys/Keys.h"
#include "model/edit/nodes/Nodes.h"

namespace marey::edit {

/// Each edit fails, saying why, if a node is missing, or if the subject carries the other.

/// Has `holder` carry the subject from `time` on, just as they stand then, and gives the new parent constraint.
/// Whatever carried it lets go.
Result<NodeEdit> pickUp(const scene::Scene &scene, const eval::Context &context, const NodeId &subject,
                        const NodeId &holder, double time);

/// Ends the carrying at `time`, and keys the subject where it then is. `id` may also be its constraint.
Result<NodeEdit> putDown(const scene::Scene &scene, const eval::Context &context, const NodeId &id, double time,
                         KeyStyle style = {});

/// Works out every grip and every put-down key again, in order of time, so that edits to the motion leave no jump. It
/// counts a weight as switching wherever a key takes it from 0 or to 0 at once.
scene::Scene realignConstraints(const scene::Scene &scene, const eval::Context &context);

/// Points the subject at the target, and gives its aim constraint, which is added if it has none. A camera or a light
/// points its front, a head or an eye its body's, and any other joint its bone.
Result<NodeEdit> aimAt(const scene::Scene &scene, const eval::Context &context, const NodeId &subject,
                       const NodeId &target);

} // namespace marey::edit
