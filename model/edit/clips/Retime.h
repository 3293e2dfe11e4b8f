#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// The scene at another rate, with the clips that it plays sampled again at that rate. Keys stay at their seconds.
Result<scene::Scene> resample(const scene::Scene &scene, const eval::Context &context, double fps);

/// Only these frames, which must exist, now counted from 0; each looks as it did. Clips lose the samples that no
/// longer show. Keys move, and stay even if outside, since they shape the curve within. A curve that depends on the
/// animation's length becomes a key on every frame, with a warning. Paths keep their times and their followers get an
/// offset; a clip that is walked along a path stays whole, since its cycle may lie anywhere in it.
Result<scene::Scene> trim(const scene::Scene &scene, const eval::Context &context, FrameRange frames);

} // namespace marey::edit
