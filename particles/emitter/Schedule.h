#pragma once

#include "particles/Properties.h"

namespace marey::particles {

/// When an emitter's bursts fall: at `start`, and then whenever the integral of 1 / `period` passes a whole number.
class Schedule
{
public:
    explicit Schedule(plugin::SimulationHost &host);

    /// The times after those that it has given, up to and including `to`. Nothing if there are more than `most`.
    std::optional<std::vector<double>> advance(plugin::SimulationHost &host, double from, double to, double most);
    /// The first time in the latest `advance` at which a keyed period was seen to be clamped.
    std::optional<double> vanishedAt() const { return m_vanishedAt; }

private:
    /// Bursts a second, at a time.
    struct Rate {
        double time = 0;
        double value = 0;
    };

    Rate rateAt(plugin::SimulationHost &host, double time);
    bool countSteady(double to, double most, std::vector<double> &times);
    bool countKeyed(plugin::SimulationHost &host, Rate first, Rate last, double most, std::vector<double> &times);

    Parameter m_period;
    Parameter m_start;
    Parameter m_stop;
    double m_steadyPeriod;
    std::optional<double> m_began;
    std::optional<double> m_vanishedAt;
    /// The integral so far, and the whole number that it will pass next.
    double m_phase = 0;
    double m_next = 0;
};

} // namespace marey::particles
