#pragma once

#include <marey/plugin/ParticleSystem.h>

namespace marey::particles {

/// One row of the plugin's table.
struct Kind {
    plugin::SimulationKind description;
    /// Null for an influence.
    plugin::ParticleSystem::Start (*start)(plugin::SimulationHost &host) = nullptr;
    /// Null if there is nothing to draw without a state.
    void (*draw)(const plugin::NodeView &node, plugin::Picture &picture) = nullptr;
};

} // namespace marey::particles
