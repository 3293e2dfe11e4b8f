#pragma once

#include "particles/flock/Steering.h"

#include <marey/plugin/ParticleSystem.h>

namespace marey::particles {

class Flock : public plugin::SimulationState
{
public:
    Flock(plugin::SimulationHost &host, int count);

    std::unique_ptr<SimulationState> clone() const override { return std::make_unique<Flock>(*this); }
    std::size_t bytes() const override { return sizeof(*this) + m_boids.size() * sizeof(Boid); }
    double step() const override { return 1.0 / 60; }
    QString advance(plugin::SimulationHost &host, double from, double to) override;
    void draw(const plugin::NodeView &node, plugin::Picture &picture) const override;
    std::vector<plugin::Particle> particles() const override;

private:
    std::int64_t m_seed;
    /// In the last step's order of cells, so that a step reads and writes memory in order.
    std::vector<Boid> m_boids;
    std::uint32_t m_steps = 0;
    double m_time = 0;
};

} // namespace marey::particles
