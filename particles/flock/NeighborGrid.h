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
};

/// Finds the boids near a point, at a cost that depends neither on how many there are nor on how they crowd.
/// Its cells wrap round in all three directions, so its memory does not depend on how far they spread either.
class NeighborGrid
{
public:
    /// The most boids that one search looks at.
    static constexpr int budget = 48;

    struct Entry {
        Boid boid;
        /// Its place in what the grid was made from.
        std::uint32_t index = 0;
    };

    /// `radius` is above zero.
    NeighborGrid(std::span<const Boid> boids, float radius);

    /// All of them, cell by cell, which is the fastest order to search from.
    std::span<const Entry> entries() const { return m_entries; }

    /// Calls `visit(entry, offset, squaredDistance)` for each boid nearer than the radius. If the cells round `point`
    /// hold more than the budget, it takes only every nth, starting from `turn` modulo n. Returns n.
    template <typename Visit>
    int search(const Vec3f &point, std::uint32_t turn, Visit visit) const
    {
        const Runs runs = runsAround(point);
        const std::uint32_t stride = runs.total <= budget ? 1 : (runs.total + budget - 1) / budget;
        std::uint32_t skip = turn % stride;
        // Which are near enough cannot be predicted, so they are picked out without a branch, and visited after.
        std::array<std::uint32_t, budget> found;
        int count = 0;
        for (int run = 0; run < runs.count; ++run) {
            std::uint32_t at = runs.begins[run] + skip;
            for (; at < runs.ends[run]; at += stride) {
                found[count] = at;
                count += static_cast<int>(isWithin(m_entries[at].boid.position - point, m_radius));
            }
            skip = at - runs.ends[run];
        }
        for (const std::uint32_t at : std::span(found).first(count)) {
            const Vec3f offset = m_entries[at].boid.position - point;
            visit(m_entries[at], offset, dot(offset, offset));
        }
        return static_cast<int>(stride);
    }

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
    Runs runsAround(const Vec3f &point) const;

    float m_radius = 1;
    /// Cells along each axis: powers of two, and at least four, so that a cell's neighbours all differ.
    std::array<std::uint32_t, 3> m_size{4, 4, 4};
    /// Where each cell's entries start, and then where the last one's end.
    std::vector<std::uint32_t> m_starts;
    std::vector<Entry> m_entries;
};

} // namespace marey::particles
