#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::eval {

/// The indices of the nodes that have a state to simulate.
std::vector<int> simulatedNodes(const scene::Scene &scene, const scene::Catalog &catalog);

/// All of the scene that one system's simulation depends on, and nothing else: no other nodes, no names, no colours.
///
/// The system is simulated in this scene and sees no other. So its checkpoints are good for exactly as long as this
/// stays equal, and no list of what invalidates them can fall out of date.
scene::Scene simulatedPart(const scene::Scene &scene, const scene::Catalog &catalog, int system);

/// Whether the node is a character whose bones simulations collide with.
bool collides(const scene::Catalog &catalog, const scene::Node &node);

} // namespace marey::eval
