#pragma once

#include "model/io/gltf/write/Tree.h"

namespace marey::io::gltf {

/// Adds a mesh for what is drawn of each node but joints and models, in the node's axes, and gives the meshes by node.
std::map<int, int> addShapes(Document &document, const Rest &rest);
/// Adds a skin and a body of capsules for each bare skeleton.
void addCapsuleBodies(Document &document, const Rest &rest, const Nodes &nodes, Tree &tree);
/// Adds the mannequins, and a skin for each model's mesh that no longer has the joints that it came with.
void addSkins(Document &document, const Rest &rest, const Nodes &nodes, Tree &tree);

} // namespace marey::io::gltf
