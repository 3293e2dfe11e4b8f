#pragma once

#include "model/base/Progress.h"
#include "model/io/gltf/write/Animation.h"

namespace marey::io::gltf {

/// Gives few cubic keys, in place of one on every frame, to the channels of characters whose motion has been reduced.
/// Marey's curves are of angles and glTF's of quaternions, so the keys are fitted anew, within a hundredth of a degree
/// or of a millimetre at every frame. It does nothing if it is cancelled.
void keepSparse(Animation &timeline, const eval::CompiledScene &compiled, const Nodes &nodes, Progress &progress);

} // namespace marey::io::gltf
