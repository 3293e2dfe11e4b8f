#pragma once

#include "model/io/Format.h"
#include "model/io/acclaim/Amc.h"

namespace marey::io::acclaim {

/// In degrees, with each bone after its parent.
struct Pair {
    Skeleton skeleton;
    Motion motion;
};

/// The evaluated motion of the scene's first character that came as ASF. Throws a Failure if there is none.
Pair fromScene(const scene::Scene &scene, const scene::Catalog &catalog, Warnings &warnings, Progress &progress);

} // namespace marey::io::acclaim
