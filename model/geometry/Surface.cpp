#include "model/geometry/Surface.h"

#include <algorithm>

namespace marey::geometry {

namespace {

/// `point` is the surface's there.
Eigen::Vector3d normalAt(const Surface &surface, double u, double v, const Eigen::Vector3d &point)
{
    // Staying this far inside keeps the differences within the domain, and off any pole on its edge.
    constexpr double margin = 2e-5;
    constexpr double step = 1e-6;
    const double innerU = std::clamp(u, margin, 1 - margin);
    const double innerV = std::clamp(v, margin, 1 - margin);
    const Eigen::Vector3d from = innerU == u && innerV == v ? point : surface(innerU, innerV);
    const Eigen::Vector3d alongU = surface(innerU + step, innerV) - from;
    const Eigen::Vector3d alongV = surface(innerU, innerV + step) - from;
    const Eigen::Vector3d normal = alongU.cross(alongV);
    const double length = normal.norm();
    return length > 0 && std::isfinite(length) ? Eigen::Vector3d(normal / length) : Eigen::Vector3d::UnitY();
}

} // namespace

void appendSurface(Mesh &mesh, const Surface &surface, int uSteps, int vSteps)
{
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    std::vector<bool> finite;
    for (int row = 0; row <= vSteps; ++row) {
        for (int column = 0; column <= uSteps; ++column) {
            const double u = static_cast<double>(column) / uSteps;
            const double v = static_cast<double>(row) / vSteps;
            const Eigen::Vector3d exact = surface(u, v);
            const Eigen::Vector3f point = exact.cast<float>();
            finite.push_back(point.allFinite());
            mesh.vertices.push_back(
                {finite.back() ? point : Eigen::Vector3f::Zero(), normalAt(surface, u, v, exact).cast<float>()});
            if (finite.back())
                mesh.bounds.extend(point);
        }
    }
    appendStrips(mesh, first, uSteps, vSteps, finite);
}

void appendStrips(Mesh &mesh, std::uint32_t first, int uSteps, int vSteps, const std::vector<bool> &finite)
{
    for (int row = 0; row < vSteps; ++row) {
        bool inStrip = false;
        for (int column = 0; column <= uSteps; ++column) {
            const int lower = row * (uSteps + 1) + column;
            const int upper = lower + uSteps + 1;
            const bool continues = std::exchange(inStrip, finite[lower] && finite[upper]);
            if (inStrip && !continues && !mesh.strips.empty())
                mesh.strips.push_back(Mesh::restart);
            if (inStrip)
                mesh.strips.insert(mesh.strips.end(), {first + upper, first + lower});
        }
    }
}

} // namespace marey::geometry
