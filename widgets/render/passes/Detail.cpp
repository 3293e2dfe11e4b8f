#include "widgets/render/passes/Detail.h"

#include "model/geometry/Surface.h"

#include <algorithm>

namespace marey::render {

using Eigen::Vector3f;
using geometry::Mesh;

namespace {

/// Vertices in `rows + 1` rows of `columns + 1`.
struct Grid {
    std::uint32_t first = 0;
    int columns = 0;
    int rows = 0;

    std::uint32_t at(int column, int row) const { return first + row * (columns + 1) + column; }
};

/// Undoes geometry::appendStrips. Empty if the mesh has holes, or was made some other way.
std::vector<Grid> gridsOf(const Mesh &mesh)
{
    std::vector<Grid> grids;
    for (auto strip = mesh.strips.begin(); strip != mesh.strips.end();) {
        const auto end = std::find(strip, mesh.strips.end(), Mesh::restart);
        const auto length = static_cast<int>(end - strip);
        if (length < 4 || length % 2 != 0)
            return {};
        const Grid row{strip[1], length / 2 - 1, 1};
        for (int i = 0; i < length; ++i) {
            if (strip[i] != row.at(i / 2, 1 - i % 2))
                return {};
        }
        if (!grids.empty() && grids.back().columns == row.columns && grids.back().at(0, grids.back().rows) == row.first)
            ++grids.back().rows;
        else
            grids.push_back(row);
        strip = end == mesh.strips.end() ? end : end + 1;
    }
    return grids;
}

/// Evenly spread numbers from 0 to `count`, at most `step` apart.
std::vector<int> kept(int count, int step)
{
    const int spans = (count + step - 1) / step;
    std::vector<int> numbers(spans + 1);
    for (int i = 0; i <= spans; ++i)
        numbers[i] = i * count / spans;
    return numbers;
}

/// How far the vertices from one corner to another are from the two triangles that replace them.
float errorOfCell(const Mesh &mesh, const Grid &grid, int left, int right, int low, int high)
{
    const auto at = [&](int column, int row) -> const Vector3f & {
        return mesh.vertices[grid.at(column, row)].position;
    };
    float squared = 0;
    for (int row = low; row <= high; ++row) {
        for (int column = left; column <= right; ++column) {
            const float u = static_cast<float>(column - left) / static_cast<float>(right - left);
            const float v = static_cast<float>(row - low) / static_cast<float>(high - low);
            const Vector3f flat = (1 - std::max(u, v)) * at(left, low) + std::min(u, v) * at(right, high) +
                                  std::abs(u - v) * (u > v ? at(right, low) : at(left, high));
            squared = std::max(squared, (flat - at(column, row)).squaredNorm());
        }
    }
    return std::sqrt(squared);
}

/// Adds the grid's every `step`th row and column to `coarse`, and returns the error.
float appendCoarse(Mesh &coarse, const Mesh &mesh, const Grid &grid, int step)
{
    const std::vector<int> columns = kept(grid.columns, step);
    const std::vector<int> rows = kept(grid.rows, step);
    const auto first = static_cast<std::uint32_t>(coarse.vertices.size());
    float error = 0;
    for (std::size_t v = 0; v < rows.size(); ++v) {
        for (std::size_t u = 0; u < columns.size(); ++u) {
            coarse.vertices.push_back(mesh.vertices[grid.at(columns[u], rows[v])]);
            if (u > 0 && v > 0)
                error = std::max(error, errorOfCell(mesh, grid, columns[u - 1], columns[u], rows[v - 1], rows[v]));
        }
    }
    geometry::appendStrips(coarse, first, static_cast<int>(columns.size()) - 1, static_cast<int>(rows.size()) - 1,
                           std::vector<bool>(columns.size() * rows.size(), true));
    return error;
}

/// 2, 3, 4, 6, 8, 12 and so on: each level has about half the triangles of the last.
int stepOfLevel(std::size_t level)
{
    return (level % 2 == 0 ? 2 : 3) << (level / 2);
}

/// A round shape needs this many steps round it to have any body at all.
constexpr int fewestSteps = 4;

} // namespace

const geometry::MeshPtr &Details::within(const geometry::MeshPtr &mesh, float error)
{
    Entry &entry = m_entries[mesh];
    entry.isUsed = true;
    std::vector<Level> &levels = entry.levels;
    while (!entry.isComplete && (levels.empty() || levels.back().error <= error)) {
        const std::vector<Grid> grids = gridsOf(*mesh);
        const int step = stepOfLevel(levels.size());
        entry.isComplete = std::ranges::none_of(
            grids, [&](const Grid &grid) { return std::max(grid.columns, grid.rows) >= fewestSteps * step; });
        if (entry.isComplete)
            break;
        Mesh coarse{.bounds = mesh->bounds};
        float worst = 0;
        for (const Grid &grid : grids)
            worst = std::max(worst, appendCoarse(coarse, *mesh, grid, step));
        levels.push_back({std::make_shared<const Mesh>(std::move(coarse)), worst});
    }
    const auto tooCoarse = std::ranges::find_if(levels, [&](const Level &level) { return !(level.error <= error); });
    return tooCoarse == levels.begin() ? mesh : std::prev(tooCoarse)->mesh;
}

void Details::sweep()
{
    std::erase_if(m_entries, [](const auto &entry) { return !entry.second.isUsed; });
    for (auto &[mesh, entry] : m_entries)
        entry.isUsed = false;
}

} // namespace marey::render
