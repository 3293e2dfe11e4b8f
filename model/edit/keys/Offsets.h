#pragma once

#include "model/eval/curves/CompiledCurve.h"

namespace marey::edit {

/// How far from a key on a captured channel its zero keys go, in seconds.
inline constexpr double offsetReach = 0.25;

/// For keys added to an offset from `first` to `last`: adds a zero key on each side where the offset was zero and has
/// no key within reach, so that the change is local and smooth.
void keepOffsetLocal(scene::Curve &offset, const eval::CompiledCurve &before, double first, double last);

} // namespace marey::edit
