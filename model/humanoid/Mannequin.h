#pragma once

#include "model/assets/Mesh.h"
#include "model/humanoid/Physique.h"

namespace marey::animation {

/// One smooth, closed skin over the masses, whose joints are their bones. A vertex goes with the masses that are
/// nearest to it. It has no surface if the body has no size.
assets::Mesh mannequinOf(const Physique &physique);

} // namespace marey::animation
