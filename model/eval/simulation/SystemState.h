#pragma once

#include "model/base/Id.h"

#include <memory>

namespace marey::plugin {
class SimulationState;
}

namespace marey::eval {

/// One simulated node at one time. It is never changed, so any thread may keep and read it.
struct SystemState {
    NodeId node;
    /// The node's type when it was simulated.
    QString type;
    /// Null if it failed.
    std::shared_ptr<const plugin::SimulationState> state;
    /// Earlier than was asked for, if there was no time to catch up.
    double time = 0;
    /// Why it cannot be simulated, if it cannot.
    QString failure;
};

} // namespace marey::eval
