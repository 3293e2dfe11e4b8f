#include "particles/emitter/Population.h"

#include <algorithm>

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

void Population::add(const Newborn &particle)
{
    if (m_blocks.empty() || m_blocks.back()->count == Block::capacity)
        m_blocks.push_back(std::make_unique<Block>());
    Block &block = *m_blocks.back();
    const int index = block.count++;
    block.x[index] = particle.position.x;
    block.y[index] = particle.position.y;
    block.z[index] = particle.position.z;
    block.vx[index] = particle.velocity.x;
    block.vy[index] = particle.velocity.y;
    block.vz[index] = particle.velocity.z;
    block.inverseMass[index] = particle.inverseMass;
    block.id[index] = particle.id;
    block.birth[index] = particle.birth;
    block.death[index] = particle.death;
    block.firstDeath = std::min(block.firstDeath, particle.death);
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

void Population::pack()
{
    Block *open = nullptr;
    for (std::unique_ptr<Block> &block : m_blocks) {
        if (block->count == 0) {
            block.reset();
        } else if (open && open->count + block->count <= Block::capacity) {
            copyRun(*block, 0, block->count, *open, open->count);
            open->count += block->count;
            open->firstDeath = std::min(open->firstDeath, block->firstDeath);
            block.reset();
        } else {
            open = block.get();
        }
    }
    std::erase(m_blocks, nullptr);
}

} // namespace marey::particles
