#pragma once

#include <cstdint>
#include <vector>

namespace marey::particles {

/// How a net lies in its solver's columns, so that neighbouring slots can be worked on side by side, and parts of it on
/// several threads.
struct NetLayout {
    /// Springs from each of `count` slots on from `a` to the one as far on from `b`. No two share a mass.
    struct Run {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
        std::uint32_t count = 0;
    };

    struct Tile {
        /// For each family of springs, in the order in which they are solved.
        std::vector<std::vector<Run>> runs;
        /// The slots that it moves, from the first up to the end.
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    /// Each mass joined to the next, as one family.
    static NetLayout ofChain(std::uint32_t masses);

    /// By mass.
    std::vector<std::uint32_t> slotOf;
    /// No two bands share a mass, and no two seams. The seams have the springs that must wait for a band on each side.
    std::vector<Tile> bands;
    std::vector<Tile> seams;
};

} // namespace marey::particles
