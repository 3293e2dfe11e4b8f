#include "model/geometry/Surface.h"

#include <algorithm>

namespace marey::geometry {

namespace {

Eigen::Vector3d normalAt(const Surface &surface, double u, double v)
{
    // Staying this far inside keeps the differences within the domain, and off any pole on its edge.
    constexpr double step = 1e-5;
    u = std::clamp(u, 2 * step, 1 - 2 * step);
    v = std::clamp(v, 2 * step, 1 - 2 * step);
    const Eigen::Vector3d alongU = surface(u + step, v) - surface(u - step, v);
    const Eigen::Vector3d alongV = surface(u, v + step) - surface(u, v - step);
    const Eigen::Vector3d normal = alongU.cross(alongV);
    const double length = normal.norm();
    return length > 0 && std::isfinite(length) ? Eigen::Vector3d(normal / length) : Eigen::Vector3d::UnitY();
}

} // namespace

void appendSurface(Mesh &mesh, const Surface &surface, int uSteps, int vSteps)
{
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (int row = 0; row <= vSteps; ++row) {
        for (int column = 0; column <= uSteps; ++column) {
            const double u = static_cast<double>(column) / uSteps;
            const double v = static_cast<double>(row) / vSteps;
            mesh.vertices.push_back({surface(u, v).cast<float>(), normalAt(surface, u, v).cast<float>()});
            mesh.bounds.extend(mesh.vertices.back().position);
        }
    }
    for (int row = 0; row < vSteps; ++row) {
        if (!mesh.strips.empty())
            mesh.strips.push_back(Mesh::restart);
        for (int column = 0; column <= uSteps; ++column) {
            mesh.strips.push_back(first + (row + 1) * (uSteps + 1) + column);
            mesh.strips.push_back(first + row * (uSteps + 1) + column);
        }
    }
}

} // namespace marey::geometry
