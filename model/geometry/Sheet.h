#pragma once

#include "model/geometry/Mesh.h"

#include <span>

namespace marey::geometry {

/// The surface through rows of `columns` points. Empty unless there are at least two rows of two.
Mesh sheet(std::span<const std::array<float, 3>> points, int columns);

} // namespace marey::geometry
