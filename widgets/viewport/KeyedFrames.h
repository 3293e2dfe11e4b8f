#pragma once

#include "model/eval/CompiledScene.h"

namespace marey::viewport {

/// The frames within `range` that are nearest to the keys which place a node: its own, its ancestors', and those of the
/// IK targets that move any of these.
std::set<int> keyedFrames(const eval::CompiledScene &compiled, int node, FrameRange range);

} // namespace marey::viewport
