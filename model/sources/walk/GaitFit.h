#pragma once

#include "model/sources/walk/Gait.h"

namespace marey::animation {

/// The loop's gait, fitted in whichever of a few ways moves its knees most smoothly on a trial walk. It must travel.
/// Fails, saying why, if that is no walk: the body sinks far, or a foot cannot reach the ground.
Result<std::shared_ptr<const Gait>> smoothestGait(Skeleton skeleton, const Loop &loop);

} // namespace marey::animation
