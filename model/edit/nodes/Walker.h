#pragma once

#include "model/edit/nodes/Nodes.h"
#include "model/eval/Context.h"

namespace marey::edit {

/// Adds a walker with its biped at the top level, and sets it on `path` unless that is empty.
Result<NodeEdit> addWalker(const scene::Scene &scene, const eval::Context &context, const NodeId &path = {});

} // namespace marey::edit
