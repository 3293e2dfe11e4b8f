#pragma once

#include "model/motion/walk/Gait.h"

namespace marey::motion {

/// The loop's gait, fitted in whichever of a few ways moves its knees most smoothly on a trial walk. It must travel.
Gait smoothestGait(Rig rig, const Loop &loop);

} // namespace marey::motion
