#pragma once

#include "model/edit/Nodes.h"

namespace marey::edit {

/// Adds a walker with its biped at the top level, and sets it on `path` unless that is empty.
scene::Result<NodeEdit> addWalker(const scene::Scene &scene, const scene::Catalog &catalog,
                                  const scene::NodeId &path = {});

} // namespace marey::edit
