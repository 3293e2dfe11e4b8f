#pragma once

#include "model/animation/Skeleton.h"

namespace marey::animation {

/// The joints whose body parts are worth a look: their names do not bear the parts out, and nor does the skeleton's
/// shape alone in these poses.
std::vector<int> doubtfulJoints(const Skeleton &skeleton, PositionFrames poses);

} // namespace marey::animation
