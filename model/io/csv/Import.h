#pragma once

#include "model/io/Format.h"
#include "model/scene/CurveSet.h"

namespace marey::io::csv {

/// Reads a table of samples or of keys, and binds it to the scene's channels. Frame numbers count at the scene's rate.
Result<scene::CurveSet> readCurves(const Source &source, const scene::Scene &scene, const scene::Catalog &catalog,
                                   Progress &progress);

/// The table as a scene of its own, with a group for each node that it names.
Result<scene::Scene> read(const Source &source, const scene::Catalog &catalog, const ReadOptions &options,
                          Progress &progress);

} // namespace marey::io::csv
