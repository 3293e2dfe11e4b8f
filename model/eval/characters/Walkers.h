#pragma once

#include "model/eval/Context.h"
#include "model/eval/characters/Sources.h"

namespace marey::eval {

/// The role of a character that walks by rule, along its path if it has one. Fails if its joints are no whole biped.
Result<Role> walkerRole(const scene::Scene &scene, const Context &context, int character, const Binding &binding);

} // namespace marey::eval
