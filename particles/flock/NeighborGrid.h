#pragma once

#include "particles/math/Vec.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace marey::particles {

struct Boid {
    Vec3f position;
    Vec3f velocity;
    /// Its own for life, from zero, however the flock is ordered.
    std::uint32_t id = 0;
};

/// Finds the boids near a point, at a cost that depends neither on how many there are nor on how they crowd.
/// Its cells wrap round in all three directions, so its memory does not depend on how far they spread either.
class NeighborGrid
{
public:
    /// The most boids that one search looks at.
    static constexpr int budget = 48;

    /// `radius` is above zero.
    NeighborGrid(std::span<const Boid> boids, float radius);

    /// All of them, cell by cell, which is the fastest order to search from.
    std::span<const Boid> entries() const { return m_entries; }

    /// The boids of a cell and those round it, which include all within the radius of any point in that cell. If there
    /// are more than the budget, they are only every nth.
    struct Sample {
        using Column = std::array<float, budget>;

        /// It is filled up to whole vectors of four with boids that are out of anyone's reach.
        int count = 0;
        /// That n.
        int stride = 1;
        Column x, y, z, vx, vy, vz;
        Column id;
    };

    /// Looks round from one point after another, and keeps its samples for those that are in the same cells.
    class Lookout
    {
    public:
        /// Its samples start from `turn` modulo n.
        Lookout(const NeighborGrid &grid, std::uint32_t turn) : m_grid(grid), m_turn(turn) {}

        /// Valid until the next call.
        const Sample &around(const Vec3f &point);

    private:
        const NeighborGrid &m_grid;
        std::uint32_t m_turn;
        /// By whether a cell is odd or even along each axis.
        std::array<std::uint32_t, 8> m_cells{~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
        std::array<Sample, 8> m_samples;
    };

private:
    /// Stretches of m_entries: one for each of nine rows of three cells, or two where the row wraps.
    struct Runs {
        std::array<std::uint32_t, 18> begins;
        std::array<std::uint32_t, 18> ends;
        int count = 0;
        std::uint32_t total = 0;
    };

    std::array<std::uint32_t, 3> cellOf(const Vec3f &point) const;
    std::uint32_t rowStart(std::uint32_t y, std::uint32_t z) const;
    Runs runsAround(const std::array<std::uint32_t, 3> &cell) const;

    double m_cellsPerMetre = 1;
    /// Cells along each axis: powers of two, and at least four, so that a cell's neighbours all differ.
    std::array<std::uint32_t, 3> m_size{4, 4, 4};
    /// Where each cell's entries start, and then where the last one's end.
    std::vector<std::uint32_t> m_starts;
    std::vector<Boid> m_entries;
};

} // namespace marey::particles
