#pragma once

#include "model/humanoid/Anatomy.h"

namespace marey::animation {

/// Adds the clavicles, the fingers and the further joints of the back and the neck to a body that has its main parts.
void findDetails(HumanoidMap &body, const Anatomy &anatomy);

} // namespace marey::animation
