#pragma once

#include "model/io/Format.h"
#include "model/io/bvh/Take.h"

namespace marey::io::bvh {

/// A character called `name`, in metres and degrees, that plays the motion if there is one.
scene::Scene toScene(Take take, const QString &name, const ReadOptions &options);

} // namespace marey::io::bvh
