#pragma once

#include "model/io/Format.h"

/// BioVision's format: a skeleton and one motion in a single file. See docs/captures.md.
namespace marey::io::bvh {

Result<scene::Scene> read(Source source, const scene::Catalog &catalog, const ReadOptions &options, Progress &progress);

/// The evaluated motion of all the scene's joints, at its rate.
Result<> write(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device, Progress &progress);

} // namespace marey::io::bvh
