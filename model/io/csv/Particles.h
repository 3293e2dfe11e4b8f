#pragma once

#include "model/io/Format.h"

namespace marey::io::csv {

/// A row for each particle that is alive at `time`, system by system. Fails, naming the node, if one cannot be
/// simulated or its plugin is missing.
Result<> writeParticles(const scene::Scene &scene, const scene::Catalog &catalog, double time, QIODevice &device,
                        Progress &progress);

} // namespace marey::io::csv
