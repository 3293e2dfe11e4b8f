#pragma once

#include "model/io/gltf/Animation.h"
#include "model/io/gltf/Asset.h"

namespace marey::io::gltf {

/// Adds those that have channels, under names that differ. Each holds still whatever another moves of the nodes that it
/// answers for, so that no pose leaks from one into the next.
void addAnimations(Asset &asset, const animation::Pose &still, std::vector<Animation> animations);

} // namespace marey::io::gltf
