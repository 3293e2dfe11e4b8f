#pragma once

#include "model/base/Progress.h"
#include "model/io/gltf/Animation.h"
#include "model/scene/Catalog.h"

namespace marey::io::gltf {

/// The clips that need an animation of their own, with the characters that keep them: all, unless the timeline plays
/// only one, for which its animation then stands.
std::vector<std::pair<scene::ClipPtr, std::vector<int>>> separateClips(const scene::Scene &scene);

/// The whole clip at its own rate, on these characters, with no keys, path or IK. `share` is how much of
/// the progress this is.
Animation clipAnimation(const scene::Scene &scene, const scene::Catalog &catalog, const scene::ClipPtr &clip,
                        const std::vector<int> &characters, Progress &progress, double share, Warnings &warnings);

} // namespace marey::io::gltf
