#pragma once

#include "model/base/PathPoint.h"
#include "model/io/Format.h"

namespace marey::io::csv {

/// Reads a table of `time`, `x` and `z`, and perhaps `y`, `dx`, `dy` and `dz`. Gives two points or more, in rising
/// time. A point has a velocity if its row gives any part of one; the other parts are then the automatic ones.
Result<std::vector<PathPoint>> readPath(const Source &source);
Result<std::vector<PathPoint>> readPath(const QString &file, const QString &encoding = {});

} // namespace marey::io::csv
