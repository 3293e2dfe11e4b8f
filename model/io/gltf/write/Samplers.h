#pragma once

#include "model/io/gltf/write/Tree.h"

namespace marey::io::gltf {

/// Has each animation that is not written as it came hold still whatever another moves of the nodes that it answers
/// for, so that no pose leaks into it. Drops those that are left with no channels.
void holdStill(std::vector<Animation> &animations, const Nodes &nodes);

/// In place of the document's, under names that differ.
void setAnimations(Document &document, const Tree &tree, std::vector<Animation> animations);

} // namespace marey::io::gltf
