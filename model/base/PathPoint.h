#pragma once

#include "model/base/Shared.h"

#include <marey/plugin/PropertySpec.h>

#include <optional>
#include <vector>

namespace marey {

using plugin::Interval;

/// Where a path is at one time, in its node's axes. Seconds and metres.
struct PathPoint {
    double time = 0;
    plugin::Vec3 position{};
    /// Unset, it is the slope between the points either side.
    std::optional<plugin::Vec3> velocity;

    bool operator==(const PathPoint &) const = default;
};

/// In rising time, more than sameTime apart.
using PathPoints = Shared<std::vector<PathPoint>>;

} // namespace marey
