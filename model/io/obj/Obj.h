#pragma once

#include "model/io/Format.h"

/// Wavefront OBJ, with its MTL materials. See docs/models.md.
namespace marey::io::obj {

/// As a model with a mesh for each object, in metres with Y up unless the options say otherwise.
Result<scene::Scene> read(const Source &source, const scene::Catalog &catalog, const ReadOptions &options,
                          Progress &progress);

} // namespace marey::io::obj
