#pragma once

#include "model/animation/Motion.h"

namespace marey::animation {

/// How one motion best runs into another.
struct Join {
    /// The seconds at each motion's end, or start, that findJoin looks at.
    static constexpr double reach = 3;

    /// Seconds from the fade's start to the end of the outgoing motion.
    double overlap = 0;
    /// Seconds that are left out of the start of the incoming one.
    double skip = 0;
    double fade = 0;
};

/// The fade that has the feet most nearly in step, and is long enough for the change of speed and of pose, and at least
/// `leastFade`. The motions have one rate, and the body has hips and legs.
Join findJoin(const Skeleton &skeleton, const Motion &outgoing, const Motion &incoming, double leastFade);

} // namespace marey::animation
