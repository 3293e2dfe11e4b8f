#pragma once

#include "model/eval/characters/Sources.h"
#include "model/sources/Interludes.h"

namespace marey::eval {

/// The character's strips that are not limited to the upper body, this many seconds sooner.
std::vector<scene::PlayedClip> wholeBodyStrips(const scene::Scene &scene, int character, double delay = 0);

/// The strips one after another. There must be one.
animation::SourcePtr sequenceOf(const std::vector<scene::PlayedClip> &played, const Context &context,
                                const Binding &binding);

/// What these strips do on a character's way. Those that meet or overlap are one action.
std::vector<animation::Action> actionsOf(const std::vector<scene::PlayedClip> &played, const Context &context,
                                         const Binding &binding);

/// The walk's course was planned with the actions' interludes.
animation::SourcePtr withActions(animation::SourcePtr walk, const animation::Course &course,
                                 std::span<const animation::Action> actions);

/// The role with the character's upper-body strips over it.
Role withUpperBody(Role role, const scene::Scene &scene, const Context &context, int character, const Binding &binding);

} // namespace marey::eval
