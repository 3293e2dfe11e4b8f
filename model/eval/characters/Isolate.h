#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::eval {

/// The scene with only the nodes and clips that this character's motion depends on, so that work on each of many
/// characters does not evaluate all the others. Nodes keep their ids, but not their indices.
scene::Scene isolated(const scene::Scene &scene, const scene::Catalog &catalog, int character);

} // namespace marey::eval
