#pragma once

#include "model/io/gltf/write/Tree.h"

namespace marey::io::gltf {

/// Gives the cameras and lights to their nodes, but for those of a model that are as they came.
void addCameras(Document &document, const Originals &originals, const Rest &rest, Tree &tree);
void addLights(Document &document, const Originals &originals, const Rest &rest, Tree &tree);

} // namespace marey::io::gltf
