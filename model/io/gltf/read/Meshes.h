#pragma once

#include "model/base/Progress.h"
#include "model/io/gltf/read/Accessors.h"

namespace marey::io::gltf {

/// Throws a Failure on bad input.
std::vector<assets::MeshPtr> readMeshes(const Document &document, Accessors &accessors, Progress &progress,
                                        Warnings &warnings);

} // namespace marey::io::gltf
