#pragma once

#include <marey/plugin/ParticleSystem.h>

namespace marey::particles {

/// Alive at once, in one system.
inline constexpr double mostParticles = 5e6;

/// Bursts a second that are empty, or dead by the end of their step. They take time, though there is nothing to show.
inline constexpr double mostIdleBursts = 1e7;
/// The least valid period, which a curve that goes lower is clamped to.
inline constexpr double shortestPeriod = 1e-12;

/// The failure of a system that would have `count` particles at `time`.
QString tooManyParticles(double count, double time);
/// The failure of a system that would have more bursts than the limit in one step.
QString tooManyBursts(double time);
QString tooManyIdleBursts(double time);
/// The failure of a system that passes a limit because its period's curve is clamped at `time`.
QString periodVanishes(double time);

/// Why the system's settings would pass the limit, without simulating it; empty if they seem not to. It looks only so
/// far ahead, and only samples keyed settings, so each step must still check.
QString foreseeLimit(plugin::SimulationHost &host);

} // namespace marey::particles
