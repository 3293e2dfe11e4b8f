#pragma once

#include "model/eval/travel/Performances.h"

namespace marey::eval {

/// The role of a character that walks by rule, along its path if it has one. Fails if its joints are no whole biped.
scene::Result<Role> walkerRole(const scene::Scene &scene, const scene::Catalog &catalog, int character,
                               const Figure &figure);

} // namespace marey::eval
