#pragma once

#include "model/geometry/Mesh.h"

#include <functional>

namespace marey::geometry {

/// A point for each u and v from 0 to 1. Its outside is the one that dP/du x dP/dv points to.
using Surface = std::function<Eigen::Vector3d(double u, double v)>;

/// Adds the surface as `vSteps` strips of `uSteps` quads, both at least 1. Normals come from its derivatives; at a
/// pole, from just beside it. A point that is not finite leaves a hole.
void appendSurface(Mesh &mesh, const Surface &surface, int uSteps, int vSteps);

/// Adds the strips over a grid of vertices that starts at `first` and has `vSteps + 1` rows of `uSteps + 1`, leaving
/// holes round those that are not `finite`.
void appendStrips(Mesh &mesh, std::uint32_t first, int uSteps, int vSteps, const std::vector<bool> &finite);

} // namespace marey::geometry
