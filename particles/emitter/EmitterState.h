#pragma once

#include "particles/emitter/Emitter.h"
#include "particles/emitter/Stage.h"
#include "particles/solver/Solver.h"

#include <marey/plugin/MultiStepState.h>

namespace marey::particles {

/// In the order of Integrator.
const QStringList &integratorNames();

/// A `particles` node at one time: it joins an emitter, its particles, the forces and the solver.
class EmitterState final : public plugin::MultiStepState
{
public:
    static plugin::ParticleSystem::Start start(plugin::SimulationHost &host);

    explicit EmitterState(plugin::SimulationHost &host);

    std::unique_ptr<SimulationState> clone() const override { return std::make_unique<EmitterState>(*this); }
    std::size_t bytes() const override { return sizeof *this + m_population.bytes(); }
    double step() const override { return m_step; }
    Advance advanceThrough(plugin::SimulationHost &host, std::span<const double> times) override;
    void draw(const plugin::NodeView &node, plugin::Picture &picture) const override;
    std::vector<plugin::Particle> particles() const override;

private:
    std::unique_ptr<Stage> stage(plugin::SimulationHost &host, double from, double to) const;

    Emitter m_emitter;
    Population m_population;
    Solver m_solver = chooseSolver();
    Integrator m_integrator;
    double m_step;
    VectorParameter m_gravity;
    Parameter m_drag;
    Parameter m_restitution;
    Parameter m_friction;
    Parameter m_radius;
    Parameter m_endSize;
    int m_stepsToPacking;
    double m_time = 0;
    bool m_goesBackwards = false;
};

} // namespace marey::particles
