#pragma once

#include "model/base/Progress.h"
#include "model/io/gltf/Document.h"

namespace marey::io::gltf {

/// The document with its meshes, skins, bind pose and clips. Throws a Failure on bad input.
assets::Model decode(const Document &document, const QString &name, Progress &progress, Warnings &warnings);

} // namespace marey::io::gltf
