#pragma once

#include "particles/math/Vec.h"
#include "particles/solver/Block.h"

#include <memory>
#include <vector>

namespace marey::particles {

/// Times that are nearer than this, in seconds, are equal.
inline constexpr double sameTime = 1e-9;

inline bool isDead(double death, double time)
{
    return death <= time + sameTime;
}

/// From 0 at a particle's birth to 1 at its death.
inline float lifeLived(const Block &block, int index, double time)
{
    return atLeast(
        static_cast<float>(time - block.birth[index]) / static_cast<float>(block.death[index] - block.birth[index]), 0);
}

inline float radiusOverLife(float radius, float endSize, float lived)
{
    return radius * (1 + (endSize - 1) * lived);
}

/// A system's live particles, by rising id.
class Population
{
public:
    /// What the particles of a burst have in common.
    struct Litter {
        std::uint64_t firstId = 0;
        double birth = 0;
        double death = 0;
        Vec3f position;
        float inverseMass = 1;
    };

    struct Places {
        Block &block;
        int first;
        int end;
    };

    Population() = default;
    Population(const Population &other);
    Population &operator=(const Population &) = delete;

    int blockCount() const { return static_cast<int>(m_blocks.size()); }
    Block &block(int index) { return *m_blocks[index]; }
    const Block &block(int index) const { return *m_blocks[index]; }
    std::int64_t count() const;
    std::int64_t countAliveAt(double time) const;
    std::size_t bytes() const { return m_blocks.size() * sizeof(Block); }

    /// Adds as many of `count` as fit in one block, at least one, and leaves their velocities to the caller.
    Places add(const Litter &litter, int count);
    /// Blocks are independent, so threads may each do this to their own.
    static void removeDead(Block &block, double time);
    /// All but the last, which the next births go to.
    void dropEmptyBlocks();
    /// Joins neighbours that fit in one block, so that the blocks are on average at least half full.
    void pack();

private:
    std::vector<std::unique_ptr<Block>> m_blocks;
};

} // namespace marey::particles
