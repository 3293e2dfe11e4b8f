#pragma once

#include "model/io/gltf/Nodes.h"

namespace marey::io::gltf {

/// Adds a mesh for what is drawn of each node but the joints, in the node's axes, and gives the meshes by node.
std::map<int, int> addMeshes(Asset &asset, const Rest &rest);

/// Adds a skin for each skeleton, and a body of capsules that it moves. The asset's first nodes must be the scene's.
void addSkins(Asset &asset, const Rest &rest, const Nodes &nodes);

} // namespace marey::io::gltf
