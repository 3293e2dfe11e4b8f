#pragma once

#include "model/geometry/Mesh.h"

#include <functional>

namespace marey::geometry {

/// Negative inside a solid and positive outside, and never more than the distance to its surface.
using DistanceField = std::function<float(const Eigen::Vector3f &)>;

struct Isosurface {
    std::vector<Vertex> vertices;
    /// Three for each triangle, anticlockwise as seen from outside.
    std::vector<std::uint32_t> corners;
};

/// The closed surface of a solid that lies well inside `box`, by surface nets: a vertex in each cell of a grid that the
/// surface crosses, and a quad across each edge that it cuts.
Isosurface isosurface(const DistanceField &field, const Eigen::AlignedBox3f &box, float cell);

} // namespace marey::geometry
