#pragma once

#include <marey/plugin/ParticleSystem.h>

#include <span>

namespace marey::plugin {

/// A state that is faster when it takes several steps together. The host finds it with dynamic_cast.
class MultiStepState : public SimulationState
{
public:
    struct Advance {
        /// How many were taken: at least one, unless there is a failure.
        int steps = 0;
        /// Why the step after those cannot be taken, as from `advance`. The state is then dropped.
        QString failure;
    };

    /// Goes from the first of `times`, which it is at, through as many of the others as it chooses. The result must be
    /// that of one `advance` for each, to the bit.
    virtual Advance advanceThrough(SimulationHost &host, std::span<const double> times) = 0;

    QString advance(SimulationHost &host, double from, double to) final
    {
        return advanceThrough(host, std::array{from, to}).failure;
    }
};

} // namespace marey::plugin
