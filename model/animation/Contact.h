#pragma once

#include "model/base/Shared.h"

#include <vector>

namespace marey::animation {

/// A span of the scene's time, in seconds, in which one foot is on the ground.
struct Contact {
    /// 0 for the left foot and 1 for the right.
    int side = 0;
    double from = 0;
    double to = 0;

    bool operator==(const Contact &) const = default;
};

/// In rising start time. Those of one foot do not overlap.
using Contacts = Shared<std::vector<Contact>>;

} // namespace marey::animation
