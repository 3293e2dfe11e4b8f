#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::eval {

/// The nodes that a walker's left hand and right hand reach for, and that it looks at; Scene::noNode where there is
/// none, and for any other node.
std::array<int, 3> cueNodes(const scene::Scene &scene, const scene::Catalog &catalog, int index);

/// The paths that are followed and the nodes that walkers attend to, each after all that places it. They may lie
/// anywhere in the tree, so a frame evaluates them before it goes down it. Fails on a cycle.
Result<std::vector<int>> nodesNeededFirst(const scene::Scene &scene, const scene::Catalog &catalog);

} // namespace marey::eval
