#pragma once

#include "model/base/Progress.h"
#include "model/io/gltf/Animation.h"
#include "model/scene/Catalog.h"

namespace marey::io::gltf {

/// The clips that need an animation of their own, with the characters that keep them: all but one that is the only clip
/// which its character plays, since the timeline's animation has that.
std::vector<std::pair<scene::ClipPtr, std::vector<int>>> separateClips(const scene::Scene &scene);

/// The whole clip at its own rate, on the joints of these characters, with no keys, path or IK. `share` is how much of
/// the progress this is.
Animation clipAnimation(const scene::Scene &scene, const scene::Catalog &catalog, const scene::ClipPtr &clip,
                        const std::vector<int> &characters, Progress &progress, double share, Warnings &warnings);

} // namespace marey::io::gltf
