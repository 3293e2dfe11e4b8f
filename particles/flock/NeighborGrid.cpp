#include "particles/flock/NeighborGrid.h"

#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace marey::particles {

MAREY_INLINE std::array<std::uint32_t, 3> NeighborGrid::cellOf(const Vec3f &point) const
{
    const auto along = [&](float coordinate, std::uint32_t size) -> std::uint32_t {
        // Shifted, so that dropping the fraction rounds down on both sides of the origin.
        constexpr double shift = 0x1p32;
        const double scaled = coordinate * m_cellsPerMetre;
        return std::abs(scaled) < shift ? static_cast<std::int64_t>(scaled + shift) & (size - 1) : 0;
    };
    return {along(point.x, m_size[0]), along(point.y, m_size[1]), along(point.z, m_size[2])};
}

NeighborGrid::NeighborGrid(std::span<const Boid> boids, float radius)
    : m_cellsPerMetre(1.0 / radius), m_entries(boids.size())
{
    std::size_t cellCount = 64;
    for (int axis = 0; cellCount < 4 * boids.size(); axis = (axis + 2) % 3) {
        m_size[axis] *= 2;
        cellCount *= 2;
    }

    // A counting sort, which keeps each cell's boids in their order.
    std::vector<std::uint32_t> cells(boids.size());
    m_starts.resize(cellCount + 1);
    for (std::size_t i = 0; i < boids.size(); ++i) {
        const auto [x, y, z] = cellOf(boids[i].position);
        cells[i] = rowStart(y, z) + x;
        ++m_starts[cells[i]];
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    for (auto i = static_cast<std::uint32_t>(boids.size()); i-- > 0;)
        m_entries[--m_starts[cells[i]]] = boids[i];
}

std::uint32_t NeighborGrid::rowStart(std::uint32_t y, std::uint32_t z) const
{
    return ((z & (m_size[2] - 1)) * m_size[1] + (y & (m_size[1] - 1))) * m_size[0];
}

NeighborGrid::Runs NeighborGrid::runsAround(const std::array<std::uint32_t, 3> &cell) const
{
    Runs runs;
    const auto add = [&](std::uint32_t firstCell, std::uint32_t endCell) {
        runs.begins[runs.count] = m_starts[firstCell];
        runs.ends[runs.count] = m_starts[endCell];
        runs.total += m_starts[endCell] - m_starts[firstCell];
        ++runs.count;
    };
    const auto [x, y, z] = cell;
    const std::uint32_t width = m_size[0];
    const std::uint32_t first = (x - 1) & (width - 1);
    for (std::uint32_t layer = 0; layer < 3; ++layer) {
        for (std::uint32_t line = 0; line < 3; ++line) {
            const std::uint32_t row = rowStart(y + line - 1, z + layer - 1);
            if (first + 3 <= width) {
                add(row + first, row + first + 3);
            } else {
                add(row + first, row + width);
                add(row, row + first + 3 - width);
            }
        }
    }
    return runs;
}

const NeighborGrid::Sample &NeighborGrid::Lookout::around(const Vec3f &point)
{
    const std::array<std::uint32_t, 3> cell = m_grid.cellOf(point);
    const std::size_t place = cell[0] % 2 + cell[1] % 2 * 2 + cell[2] % 2 * 4;
    Sample &sample = m_samples[place];
    if (const std::uint32_t number = m_grid.rowStart(cell[1], cell[2]) + cell[0];
        std::exchange(m_cells[place], number) == number)
        return sample;

    const Runs runs = m_grid.runsAround(cell);
    const std::uint32_t stride = runs.total <= budget ? 1 : (runs.total + budget - 1) / budget;
    int count = 0;
    const auto add = [&](const Boid &boid, float id) {
        std::tie(sample.x[count], sample.y[count], sample.z[count]) =
            std::tie(boid.position.x, boid.position.y, boid.position.z);
        std::tie(sample.vx[count], sample.vy[count], sample.vz[count]) =
            std::tie(boid.velocity.x, boid.velocity.y, boid.velocity.z);
        sample.id[count++] = id;
    };
    std::uint32_t skip = m_turn % stride;
    for (int run = 0; run < runs.count; ++run) {
        std::uint32_t at = runs.begins[run] + skip;
        for (; at < runs.ends[run]; at += stride)
            add(m_grid.m_entries[at], static_cast<float>(m_grid.m_entries[at].id));
        skip = at - runs.ends[run];
    }
    while (count % 4 != 0)
        add({{1e18F, 0, 0}}, -1);
    sample.count = count;
    sample.stride = static_cast<int>(stride);
    return sample;
}

} // namespace marey::particles
