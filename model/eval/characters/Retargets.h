#pragma once

#include "model/eval/characters/Sources.h"
#include "model/sources/retarget/Retarget.h"

namespace marey::eval {

using BodyPtr = std::shared_ptr<const animation::retarget::Body>;

/// The character with the shapes of its own skin or its mannequin. Fails, naming what is missing, if it is no humanoid.
Result<BodyPtr> bodyOf(const scene::Scene &scene, const Context &context, int character, const Binding &binding);

/// What the character does in these frames, with its keys, path and IK, as seen from where its node starts. Fails as
/// above.
Result<animation::retarget::Performance> performanceOf(const scene::Scene &scene, const Context &context, int character,
                                                       FrameRange frames, Progress &progress);
/// One of its clips by itself.
Result<animation::retarget::Performance> performanceOf(const scene::Node &character, const Binding &binding,
                                                       const scene::Clip &clip);

/// The role of a character that performs another's motion, which is worked out for every frame of the scene. Its
/// source is an animation::retarget::Player.
Result<Role> retargetRole(const scene::Scene &scene, const Context &context, int character, const Binding &binding);

} // namespace marey::eval
