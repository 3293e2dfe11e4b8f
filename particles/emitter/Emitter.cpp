#include "particles/emitter/Emitter.h"

#include "particles/emitter/Limit.h"
#include "particles/math/Random.h"

#include <algorithm>

namespace marey::particles {

using namespace plugin;

Emitter::Emitter(SimulationHost &host)
    : m_schedule(host),
      m_burst(host, host.system(), "burst"),
      m_lifetime(host, host.system(), "lifetime"),
      m_mass(host, host.system(), "mass"),
      m_velocity(host, host.system(), "velocity"),
      m_spread(host, host.system(), "spread"),
      m_variation(host, host.system(), "variation"),
      m_inherit(host, host.system(), "inherit"),
      m_seed(static_cast<std::int64_t>(std::get<double>(host.stillValue(host.system(), "seed"))))
{
    if (!host.moves(host.system()))
        m_axes = unscaled(toAffine(host.matrix(host.system(), 0)));
}

QString Emitter::bear(SimulationHost &host, double from, double to, Population &population)
{
    const std::optional<std::vector<double>> times = m_schedule.advance(host, from, to, mostParticles);
    const auto refusal = [&](const QString &symptom) {
        const std::optional<double> vanished = m_schedule.vanishedAt();
        return vanished ? periodVanishes(*vanished) : symptom;
    };
    if (!times)
        return refusal(tooManyBursts(to));
    double born = 0;
    double idle = 0;
    for (const double time : *times) {
        const double count = isDead(time + m_lifetime.at(host, time), to) ? 0 : std::round(m_burst.at(host, time));
        born += count;
        idle += count == 0 ? 1 : 0;
    }
    constexpr double tooFewToMatter = 2000;
    if (idle > mostIdleBursts * (to - from) + tooFewToMatter)
        return refusal(tooManyIdleBursts(to));
    if (born + static_cast<double>(population.blockCount()) * Block::capacity > mostParticles) {
        if (const double count = born + static_cast<double>(population.countAliveAt(to)); count > mostParticles)
            return refusal(tooManyParticles(count, to));
    }
    for (const double time : *times)
        bearBurst(host, time, to, population);
    return {};
}

void Emitter::bearBurst(SimulationHost &host, double time, double to, Population &population)
{
    const std::uint64_t firstId = m_nextId;
    m_nextId += static_cast<std::uint64_t>(std::round(m_burst.at(host, time)));
    const double death = time + m_lifetime.at(host, time);
    if (isDead(death, to) || m_nextId == firstId)
        return;

    const Affine<double> axes = m_axes ? *m_axes : unscaled(toAffine(host.matrix(host.system(), time)));
    const Vec3f inherited = toFloat(inheritedVelocity(host, time, axes.origin));
    const Vec3d aim = m_velocity.at(host, time);
    const Vec3d side = perpendicular(normalized(aim));
    const Affine<float> cone{toFloat(axes.direction(side * length(aim))), toFloat(axes.direction(aim)),
                             toFloat(axes.direction(cross(side, aim))), toFloat(axes.origin)};
    // The height of the cap that the cone cuts from the unit sphere. Equal slices of it have equal areas.
    const float halfSine = sinTurns(static_cast<float>(m_spread.at(host, time) / 720));
    const float cap = atMost(2 * halfSine * halfSine, 2);
    const auto variation = static_cast<float>(m_variation.at(host, time));
    const auto inverseMass = static_cast<float>(1 / m_mass.at(host, time));

    // Births are the part of a step that only one thread can do, so they are worked out four at a time.
    constexpr int lanes = laneCount<Float4>;
    for (std::uint64_t id = firstId; id != m_nextId;) {
        const int count = static_cast<int>(std::min<std::uint64_t>(m_nextId - id, Block::capacity));
        const auto [block, first, end] = population.add({id, time, death, cone.origin, inverseMass}, count);
        std::array<std::array<float, Block::capacity + lanes>, 3> chances;
        for (int index = first; index < end + lanes - 1; ++index) {
            Random random(m_seed, id + (index - first));
            for (auto &column : chances)
                column[index] = index < end ? random.next() : 0;
        }
        for (int index = first; index < end; index += lanes) {
            const Float4 drop = cap * load<Float4>(&chances[0][index]);
            const auto turns = load<Float4>(&chances[1][index]);
            const Float4 ring = root(drop * (2 - drop));
            const Vec<Float4> direction{ring * cosTurns(turns), 1 - drop, ring * sinTurns(turns)};
            const Vec<Float4> velocity =
                cone.direction(direction) * (1 - variation * load<Float4>(&chances[2][index])) + inherited;
            for (int lane = 0; lane < std::min(lanes, end - index); ++lane) {
                block.vx[index + lane] = velocity.x[lane];
                block.vy[index + lane] = velocity.y[lane];
                block.vz[index + lane] = velocity.z[lane];
            }
        }
        id += end - first;
    }
}

Vec3d Emitter::inheritedVelocity(SimulationHost &host, double time, const Vec3d &place) const
{
    const double share = m_inherit.at(host, time);
    if (share == 0 || m_axes)
        return {};
    // The shorter of two moves in a row, so that a stepped key in either does not fling the particle.
    constexpr double instant = 1e-6;
    const Vec3d next = toAffine(host.matrix(host.system(), time + instant)).origin;
    const Vec3d first = next - place;
    const Vec3d second = toAffine(host.matrix(host.system(), time + 2 * instant)).origin - next;
    return (length(first) <= length(second) ? first : second) * (share / instant);
}

} // namespace marey::particles
