#pragma once

#include "model/eval/Context.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// The strip with the start, the first frame and the fade at which it best carries on from the last of `before`, lined
/// up. After none it starts at time zero.
scene::Strip joined(const scene::Scene &scene, const eval::Context &context, int character,
                    std::span<const scene::Strip> before, scene::Strip strip);

} // namespace marey::edit
