#pragma once

#include "model/eval/travel/Performances.h"

namespace marey::eval {

/// Whether the node is a character on no path whose strips fade or line up. Each strip then depends on those before.
bool playsSequence(const scene::Scene &scene, int index);

/// The character's strips as a motion::Sequence. Duplicates share its takes, and all of it if they differ only by a
/// delay.
scene::Result<Role> sequenceRole(const scene::Scene &scene, const scene::Catalog &catalog, int character,
                                 const Figure &figure);

} // namespace marey::eval
