#include "model/geometry/Sheet.h"

#include "model/geometry/Surface.h"

#include <algorithm>

namespace marey::geometry {

Mesh sheet(std::span<const std::array<float, 3>> points, int columns)
{
    const int rows = columns < 2 ? 0 : static_cast<int>(points.size()) / columns;
    Mesh mesh;
    if (rows < 2)
        return mesh;
    const auto at = [&](int column, int row) {
        return Eigen::Vector3f(
            points[std::clamp(row, 0, rows - 1) * columns + std::clamp(column, 0, columns - 1)].data());
    };
    std::vector<bool> finite;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Eigen::Vector3f normal =
                (at(column + 1, row) - at(column - 1, row)).cross(at(column, row + 1) - at(column, row - 1));
            mesh.vertices.push_back(
                {at(column, row), normal.norm() > 0 ? normal.normalized() : Eigen::Vector3f::UnitY()});
            finite.push_back(at(column, row).allFinite());
            if (finite.back())
                mesh.bounds.extend(at(column, row));
        }
    }
    appendStrips(mesh, 0, columns - 1, rows - 1, finite);
    return mesh;
}

} // namespace marey::geometry
