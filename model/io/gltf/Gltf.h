#pragma once

#include "model/io/Format.h"

/// Binary glTF 2.0, for game engines and other animation programs. See docs/export.md.
namespace marey::io::gltf {

/// The evaluated motion from the in mark to the out mark, and then the characters' other clips. Whatever glTF cannot
/// hold is named in a warning.
Result<> write(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device, Progress &progress);

} // namespace marey::io::gltf
