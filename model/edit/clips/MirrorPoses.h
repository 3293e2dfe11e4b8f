#pragma once

#include "model/eval/Context.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// Mirrors the clips of a character whose skeleton must stay as it is, because meshes are bound to it. Each joint moves
/// from the bind pose as its twin did, reflected. Keys on its joints are first worked into the clip that plays.
Result<scene::Scene> mirrorPoses(const scene::Scene &scene, const eval::Context &context, int character);

} // namespace marey::edit
