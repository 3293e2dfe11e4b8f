#pragma once

#include "model/base/Shared.h"
#include "model/base/Timing.h"

#include <vector>

namespace marey::animation {

/// A span of time, in seconds, in which one foot is on the ground.
struct Contact {
    /// 0 for the left foot and 1 for the right.
    int side = 0;
    double from = 0;
    double to = 0;

    /// It allows for the rounding of a trip between a clip's time and the scene's.
    bool operator==(const Contact &other) const
    {
        return side == other.side && std::abs(from - other.from) <= sameTime && std::abs(to - other.to) <= sameTime;
    }
};

/// In rising start time. Those of one foot do not overlap.
using Contacts = Shared<std::vector<Contact>>;

/// Each from its earlier time to its later, in rising start, with those of one foot that meet joined.
Contacts tidied(std::vector<Contact> contacts);
/// With each time multiplied by `factor`, which is above zero, and then `shift` added. None stay none.
Contacts retimed(const Contacts &contacts, double shift, double factor = 1);
/// With left and right swapped.
Contacts mirrored(const Contacts &contacts);
/// What `inside` has within these times, and what `outside` has before and after them.
Contacts spliced(const Contacts &outside, const Contacts &inside, Interval times);

} // namespace marey::animation
