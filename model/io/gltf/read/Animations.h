#pragma once

#include "model/animation/Clip.h"
#include "model/io/gltf/read/Hierarchy.h"

namespace marey::io::gltf {

/// A clip for each of the model's animations, with its own keys, by the nodes' keys. Names differ, and serve as ids.
/// A node that is no joint of a skin, and that no clip moves from where it stands, has no tracks. Throws a Failure on
/// bad input.
std::vector<animation::Clip> readClips(const assets::Model &model, const Hierarchy &hierarchy, Warnings &warnings);

} // namespace marey::io::gltf
