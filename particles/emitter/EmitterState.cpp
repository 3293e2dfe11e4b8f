#include "particles/emitter/EmitterState.h"

#include "particles/emitter/Limit.h"

#include <algorithm>

namespace marey::particles {

using namespace plugin;

namespace {

/// Blocks are joined every so many steps. Between those a block's particles depend on no other block, unless it is
/// the last, so it can take the steps together and have the bits that it would have had one step at a time.
constexpr int stepsBetweenPacking = 16;
/// Steps are put off for only so many new blocks, which may be dead by then, to bound the memory.
constexpr int mostNewBlocks = 256;

} // namespace

const QStringList &integratorNames()
{
    static const QStringList names{"euler", "semi-implicit", "midpoint", "rk4"};
    return names;
}

ParticleSystem::Start EmitterState::start(SimulationHost &host)
{
    if (const QString failure = foreseeLimit(host); !failure.isEmpty())
        return {nullptr, failure};
    auto state = std::make_unique<EmitterState>(host);
    if (const QString failure = state->advance(host, 0, 0); !failure.isEmpty())
        return {nullptr, failure};
    return {std::move(state), {}};
}

EmitterState::EmitterState(SimulationHost &host)
    : m_emitter(host),
      m_integrator(static_cast<Integrator>(
          integratorNames().indexOf(std::get<QString>(host.stillValue(host.system(), "integrator"))))),
      m_step(std::get<double>(host.stillValue(host.system(), "step"))),
      m_gravity(host, host.system(), "gravity"),
      m_drag(host, host.system(), "drag"),
      m_restitution(host, host.system(), "restitution"),
      m_friction(host, host.system(), "friction"),
      m_radius(host, host.system(), "radius"),
      m_endSize(host, host.system(), "endSize"),
      m_stepsToPacking(stepsBetweenPacking)
{}

std::unique_ptr<Stage> EmitterState::stage(SimulationHost &host, double from, double to) const
{
    const double middle = (from + to) / 2;
    const auto number = [&](const Parameter &parameter, double time) {
        return static_cast<float>(parameter.at(host, time));
    };
    const Step step{.integrator = m_integrator,
                    .fixed = static_cast<float>(m_step),
                    .duration = static_cast<float>(to - from),
                    .radius = number(m_radius, to),
                    .material = {number(m_restitution, middle), number(m_friction, middle)},
                    .forces = {toFloat(m_gravity.at(host, middle)), number(m_drag, middle), {}}};
    return std::make_unique<Stage>(host, from, to, step, number(m_endSize, to));
}

MultiStepState::Advance EmitterState::advanceThrough(SimulationHost &host, std::span<const double> times)
{
    std::vector<std::unique_ptr<Stage>> stages;
    // For each block, the first of the stages that it has still to take.
    std::vector<std::size_t> owed(m_population.blockCount());
    const int mostBlocks = m_population.blockCount() + mostNewBlocks;
    int steps = 0;
    do {
        const double from = m_time;
        m_time = times[steps + 1];
        if (QString failure = m_emitter.bear(host, from, m_time, m_population); !failure.isEmpty())
            return {steps, failure};
        ++steps;
        m_stepsToPacking -= m_time > from ? 1 : 0;
        if (m_population.blockCount() == 0)
            continue;
        owed.resize(m_population.blockCount(), stages.size());
        stages.push_back(stage(host, from, m_time));
        if (stages.size() > 1)
            stages.back()->follow(*stages[stages.size() - 2]);
        // Its deaths make room for the next step's births.
        Block &last = m_population.block(m_population.blockCount() - 1);
        Stage::take(std::span(stages).last(1), m_solver, last, last);
        owed.back() = stages.size();
    } while (steps + 1 < std::ssize(times) && m_stepsToPacking > 0 && m_population.blockCount() < mostBlocks);

    // Long runs of blocks, since each is fetched during the one before, but enough of them to keep all threads busy.
    const int blocks = m_population.blockCount() - 1;
    const int blocksPerTask = std::clamp(blocks / 32, 4, 16) / (steps > 4 ? 2 : 1);
    const int tasks = (blocks + blocksPerTask - 1) / blocksPerTask;
    // Each turn starts where the one before ended, with the blocks that are still in the cache.
    m_goesBackwards = !m_goesBackwards;
    host.parallelFor(tasks, [&](int turn) {
        const int task = m_goesBackwards ? tasks - 1 - turn : turn;
        const int last = std::min(blocks, (task + 1) * blocksPerTask) - 1;
        for (int index = task * blocksPerTask; index <= last; ++index)
            Stage::take(std::span(stages).subspan(owed[index]), m_solver, m_population.block(index),
                        m_population.block(std::min(index + 1, last)));
    });
    m_population.dropEmptyBlocks();
    if (m_stepsToPacking == 0) {
        m_population.pack();
        m_stepsToPacking = stepsBetweenPacking;
    }
    return {steps, {}};
}

void EmitterState::draw(const NodeView &node, Picture &picture) const
{
    const auto radius = static_cast<float>(numberOf(node, "radius"));
    const auto endSize = static_cast<float>(numberOf(node, "endSize"));
    const Vec3f young = toFloat(vectorOf(node, "color") * 255.0);
    const Vec3f old = std::get<bool>(node.value("colorOverLife")) ? toFloat(vectorOf(node, "endColor") * 255.0) : young;
    const auto byte = [](float value) { return static_cast<std::uint8_t>(atMost(atLeast(value + 0.5F, 0), 255)); };
    picture.glows = std::get<bool>(node.value("glow"));
    const float streak = picture.glows ? static_cast<float>(numberOf(node, "streak")) : 0;
    picture.thinFor(m_population.count());
    picture.spheres.reserve(m_population.count() / picture.thinning + 1);
    int index = 0;
    for (int number = 0; number < m_population.blockCount(); index -= m_population.block(number++).count) {
        const Block &block = m_population.block(number);
        for (; index < block.count; index += static_cast<int>(picture.thinning)) {
            const float lived = lifeLived(block, index, m_time);
            const Vec3f color = young + (old - young) * lived;
            const float brightness = picture.glows ? 255 * (1 - lived * lived) : 255;
            picture.spheres.push_back({{block.x[index], block.y[index], block.z[index]},
                                       radiusOverLife(radius, endSize, lived),
                                       {byte(color.x), byte(color.y), byte(color.z), byte(brightness)}});
            if (streak > 0) {
                const float back = -std::min(streak, static_cast<float>(m_time - block.birth[index]));
                picture.tails.push_back({back * block.vx[index], back * block.vy[index], back * block.vz[index]});
            }
        }
    }
}

std::vector<Particle> EmitterState::particles() const
{
    std::vector<Particle> all;
    all.reserve(m_population.count());
    for (int number = 0; number < m_population.blockCount(); ++number) {
        const Block &block = m_population.block(number);
        for (int index = 0; index < block.count; ++index) {
            const double age = m_time - block.birth[index];
            all.push_back({block.id[index],
                           age > sameTime ? static_cast<float>(age) : 0,
                           {block.x[index], block.y[index], block.z[index]},
                           {block.vx[index], block.vy[index], block.vz[index]}});
        }
    }
    return all;
}

} // namespace marey::particles
