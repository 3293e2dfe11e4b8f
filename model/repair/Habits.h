#pragma once

#include "model/repair/Signal.h"

namespace marey::animation::repair {

/// Whether what looks like a spike, or the worst of the noise, in these frames is part of the movement, as a runner's
/// toes snap back at each step: the joint does much the same in most of the other frames nearby in which the body moves
/// alike. `own` still has the spike, and `all` are the body's signals.
bool isHabit(const Subject &subject, const Signal &own, std::span<const Signal> all, FrameRange frames);

} // namespace marey::animation::repair
