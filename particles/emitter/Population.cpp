#include "particles/emitter/Population.h"

#include <algorithm>
#include <numeric>

namespace marey::particles {

namespace {

/// Within one block, only towards its start.
void copyRun(const Block &from, int first, int count, Block &to, int place)
{
    const auto copy = [&](auto... columns) {
        (std::memmove((to.*columns).data() + place, (from.*columns).data() + first, count * sizeof((from.*columns)[0])),
         ...);
    };
    copy(&Block::x, &Block::y, &Block::z, &Block::vx, &Block::vy, &Block::vz, &Block::inverseMass, &Block::id,
         &Block::birth, &Block::death);
}

/// Brings what a block knows of all its particles up to date with some that were appended.
void summarize(Block &block, bool wasEmpty, float sharedInverseMass, double lastBirth, double firstDeath)
{
    block.sharedInverseMass = wasEmpty || block.sharedInverseMass == sharedInverseMass ? sharedInverseMass : 0;
    block.lastBirth = std::max(block.lastBirth, lastBirth);
    block.firstDeath = std::min(block.firstDeath, firstDeath);
}

} // namespace

Population::Population(const Population &other)
{
    m_blocks.reserve(other.m_blocks.size());
    for (const std::unique_ptr<Block> &block : other.m_blocks)
        m_blocks.push_back(std::make_unique<Block>(*block));
}

std::int64_t Population::count() const
{
    std::int64_t sum = 0;
    for (const std::unique_ptr<Block> &block : m_blocks)
        sum += block->count;
    return sum;
}

std::int64_t Population::countAliveAt(double time) const
{
    std::int64_t sum = 0;
    for (const std::unique_ptr<Block> &block : m_blocks) {
        sum += block->count;
        if (isDead(block->firstDeath, time))
            sum -= std::count_if(block->death.begin(), block->death.begin() + block->count,
                                 [&](double death) { return isDead(death, time); });
    }
    return sum;
}

Population::Places Population::add(const Litter &litter, int count)
{
    if (m_blocks.empty() || m_blocks.back()->count == Block::capacity)
        m_blocks.push_back(std::make_unique<Block>());
    Block &block = *m_blocks.back();
    const int first = block.count;
    block.count = std::min(first + count, Block::capacity);
    const auto fill = [&](auto &column, auto value) {
        std::fill(column.begin() + first, column.begin() + block.count, value);
    };
    fill(block.x, litter.position.x);
    fill(block.y, litter.position.y);
    fill(block.z, litter.position.z);
    fill(block.inverseMass, litter.inverseMass);
    fill(block.birth, litter.birth);
    fill(block.death, litter.death);
    std::iota(block.id.begin() + first, block.id.begin() + block.count, litter.firstId);
    summarize(block, first == 0, litter.inverseMass, litter.birth, litter.death);
    return {block, first, block.count};
}

void Population::removeDead(Block &block, double time)
{
    if (!isDead(block.firstDeath, time))
        return;
    double firstDeath = std::numeric_limits<double>::infinity();
    int kept = 0;
    for (int first = 0; first < block.count;) {
        int end = first;
        for (; end < block.count && !isDead(block.death[end], time); ++end)
            firstDeath = std::min(firstDeath, block.death[end]);
        if (end > first && first > kept)
            copyRun(block, first, end - first, block, kept);
        kept += end - first;
        first = end + 1;
    }
    block.count = kept;
    block.firstDeath = firstDeath;
}

void Population::dropEmptyBlocks()
{
    const Block *last = m_blocks.empty() ? nullptr : m_blocks.back().get();
    std::erase_if(m_blocks,
                  [&](const std::unique_ptr<Block> &block) { return block->count == 0 && block.get() != last; });
}

void Population::pack()
{
    Block *open = nullptr;
    for (std::unique_ptr<Block> &block : m_blocks) {
        if (block->count == 0) {
            block.reset();
        } else if (open && open->count + block->count <= Block::capacity) {
            copyRun(*block, 0, block->count, *open, open->count);
            open->count += block->count;
            summarize(*open, false, block->sharedInverseMass, block->lastBirth, block->firstDeath);
            block.reset();
        } else {
            open = block.get();
        }
    }
    std::erase(m_blocks, nullptr);
}

} // namespace marey::particles
