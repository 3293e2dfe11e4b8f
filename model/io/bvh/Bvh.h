#pragma once

#include "model/io/Format.h"

/// BioVision's format: a skeleton and one motion in a single file. See docs/captures.md.
namespace marey::io::bvh {

scene::Result<scene::Scene> read(const Source &source, const scene::Catalog &catalog, const ReadOptions &options,
                                 scene::Progress &progress);

/// The evaluated motion of all the scene's joints, at its rate.
scene::Result<> write(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device,
                      scene::Progress &progress);

} // namespace marey::io::bvh
