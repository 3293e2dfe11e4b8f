#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::eval {

/// Fails, naming the nodes, if IK targets, paths or a walker's targets depend on one another in a cycle.
Result<> checkReferences(const scene::Scene &scene, const scene::Catalog &catalog);

} // namespace marey::eval
