#include "particles/emitter/Stage.h"

#include "particles/emitter/Population.h"

#include <algorithm>
#include <cstring>

namespace marey::particles {

namespace {

bool standsStill(const Block &block)
{
    for (int index = 0; index < block.count; ++index) {
        if (block.vx[index] != 0 || block.vy[index] != 0 || block.vz[index] != 0)
            return false;
    }
    return true;
}

} // namespace

Stage::Stage(plugin::SimulationHost &host, double from, double to, const Step &step, float endSize)
    : m_from(from),
      m_to(to),
      m_colliders(host, from, to),
      m_forces(host, (from + to) / 2),
      m_step(step),
      m_endSize(endSize)
{
    m_step.forces.fields = m_forces.fields();
    m_step.colliders = m_colliders.colliders();
}

void Stage::follow(const Stage &before)
{
    const Step &other = before.m_step;
    m_repeats = m_step.duration == other.duration && m_step.radius == other.radius &&
                m_step.material == other.material && m_step.forces.gravity == other.forces.gravity &&
                m_step.forces.drag == other.forces.drag &&
                std::ranges::equal(m_step.forces.fields, other.forces.fields) &&
                std::ranges::equal(m_step.colliders, other.colliders);
}

void Stage::take(std::span<const std::unique_ptr<Stage>> stages, Solver solver, Block &block, const Block &next)
{
    // A step that has moved nothing would move nothing again.
    bool rests = false;
    for (const std::unique_ptr<Stage> &stage : stages) {
        const int count = block.count;
        Population::removeDead(block, stage->m_to);
        if (block.count == 0)
            return;
        const bool isLast = &stage == &stages.back();
        const bool isAlike = stage->treatsAllAlike(block);
        if (rests && isAlike && stage->m_repeats && block.count == count)
            continue;
        rests = !isLast && isAlike && standsStill(block);
        if (rests)
            rests = stage->advanceFromRest(solver, block, block);
        else
            stage->advance(solver, block, isLast ? next : block);
    }
}

bool Stage::treatsAllAlike(const Block &block) const
{
    return block.lastBirth <= m_from && (m_endSize == 1 || m_step.colliders.empty());
}

bool Stage::advanceFromRest(Solver solver, Block &block, const Block &next) const
{
    const std::array before{block.x, block.y, block.z, block.vx, block.vy, block.vz};
    advance(solver, block, next);
    return std::ranges::equal(before, std::array{&block.x, &block.y, &block.z, &block.vx, &block.vy, &block.vz},
                              [&](const Block::Column<float> &was, const Block::Column<float> *is) {
                                  return std::memcmp(was.data(), is->data(), block.count * sizeof(float)) == 0;
                              });
}

void Stage::advance(Solver solver, Block &block, const Block &next) const
{
    Overrides overrides;
    Block::Column<float> durations;
    Block::Column<float> radii;
    if (block.lastBirth > m_from) {
        durations.fill(m_step.duration);
        for (int index = block.count - 1; index >= 0 && block.birth[index] > m_from; --index)
            durations[index] = block.birth[index] < m_to - sameTime ? static_cast<float>(m_to - block.birth[index]) : 0;
        overrides.durations = durations.data();
    }
    if (m_endSize != 1 && !m_step.colliders.empty()) {
        radii.fill(0);
        for (int index = 0; index < block.count; ++index)
            radii[index] = radiusOverLife(m_step.radius, m_endSize, lifeLived(block, index, m_to));
        overrides.radii = radii.data();
    }
    solver(m_step, overrides, block, next);
}

} // namespace marey::particles
