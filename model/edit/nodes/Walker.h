#pragma once

#include "model/edit/nodes/Nodes.h"
#include "model/eval/Context.h"
#include "model/scene/Biped.h"

namespace marey::edit {

/// Adds a walker with its biped at the top level, and sets it on `path` unless that is empty.
Result<NodeEdit> addWalker(const scene::Scene &scene, const eval::Context &context, const NodeId &path = {});

/// Adds a character with joints and a skinned body, to be keyed.
Result<NodeEdit> addMannequin(const scene::Scene &scene, const scene::Proportions &proportions);

} // namespace marey::edit
