#pragma once

#include "model/sources/walk/Gait.h"

namespace marey::animation {

/// The loop's gait, fitted in whichever of a few ways moves its knees most smoothly on a trial walk. It must travel.
Gait smoothestGait(Skeleton skeleton, const Loop &loop);

} // namespace marey::animation
