#pragma once

#include "model/io/Format.h"

/// BioVision's format: a skeleton and one motion in a single file. See docs/captures.md.
namespace marey::io::bvh {

scene::Result<scene::Scene> read(const Source &source, const scene::Catalog &catalog, const ReadOptions &options,
                                 scene::Progress &progress);

} // namespace marey::io::bvh
