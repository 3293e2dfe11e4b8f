#pragma once

#include "particles/emitter/Population.h"
#include "particles/emitter/Schedule.h"

namespace marey::particles {

/// Bears a system's particles, each with the settings and the place that its node had at that very time.
class Emitter
{
public:
    explicit Emitter(plugin::SimulationHost &host);

    /// Adds those born up to `to` that are alive then, as they are at birth. Returns why it cannot, or else nothing.
    QString bear(plugin::SimulationHost &host, double from, double to, Population &population);

private:
    void bearBurst(plugin::SimulationHost &host, double time, double to, Population &population);
    Vec3d inheritedVelocity(plugin::SimulationHost &host, double time, const Vec3d &place) const;

    Schedule m_schedule;
    Parameter m_burst;
    Parameter m_lifetime;
    Parameter m_mass;
    VectorParameter m_velocity;
    Parameter m_spread;
    Parameter m_variation;
    Parameter m_inherit;
    std::int64_t m_seed;
    /// Unless it moves.
    std::optional<Affine<double>> m_axes;
    std::uint64_t m_nextId = 0;
};

} // namespace marey::particles
