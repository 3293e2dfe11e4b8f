#pragma once

#include <marey/plugin/ParticleSystem.h>

namespace marey::particles {

/// Alive at once, in one system.
inline constexpr double mostParticles = 5e6;

/// The failure of a system that would have `count` particles at `time`.
QString tooManyParticles(double count, double time);
/// The failure of a system that would bear more than the limit in one step.
QString tooManyBirths(double time);

/// Why the system's settings would pass the limit, without simulating it; empty if they seem not to. It looks only so
/// far ahead, and only samples keyed settings, so each step must still check.
QString foreseeLimit(plugin::SimulationHost &host);

} // namespace marey::particles
