#pragma once

#include "model/io/Format.h"
#include "model/io/bvh/Take.h"

namespace marey::io::bvh {

struct BakedTake {
    Take take;
    /// How many decimals its numbers deserve.
    int decimals = 0;
};

/// The evaluated motion of all the scene's joints. Throws a Failure if there are none.
BakedTake fromScene(const scene::Scene &scene, const scene::Catalog &catalog, Warnings &warnings, Progress &progress);

} // namespace marey::io::bvh
