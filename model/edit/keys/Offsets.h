#pragma once

#include "model/eval/Context.h"
#include "model/eval/curves/CompiledCurve.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// How far from a key on a moving capture its zero keys go, in seconds, before they are put on whole frames.
inline constexpr double offsetReach = 0.25;

/// Where the zero keys go for a correction to one of this character's joints, over the `keyed` times. While it stands
/// still a pose should hold, so they go to where it starts to move; an end is infinite if it never does.
Interval correctedTimes(const scene::Scene &scene, const eval::Context &context, int character, Interval keyed);

/// For keys added to an offset over the `keyed` times: adds a zero key at each end of `corrected`, where the offset was
/// zero and has no key on the way, so that the change is local and smooth.
void keepOffsetLocal(scene::Curve &offset, const eval::CompiledCurve &before, Interval keyed, Interval corrected);

} // namespace marey::edit
