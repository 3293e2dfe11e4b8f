#pragma once

#include "model/base/Progress.h"
#include "model/io/gltf/write/Animation.h"
#include "model/io/gltf/write/Originals.h"
#include "model/scene/Catalog.h"

namespace marey::io::gltf {

/// The clips that need an animation of their own, with the characters that keep them: all, unless the timeline plays
/// only one of a capture's, for which its animation then stands.
std::vector<std::pair<scene::ClipPtr, std::vector<int>>> separateClips(const scene::Scene &scene);

/// The whole clip at its own rate, on these characters, with no keys, path or IK. `share` is how much of
/// the progress this is.
Animation clipAnimation(const Originals &originals, const eval::CompiledScene &whole, const scene::ClipPtr &clip,
                        const std::vector<int> &characters, Progress &progress, double share, Warnings &warnings);

/// Whether all that happens between the marks is that a model plays one of its clips, whole and as it is.
bool playsOnePlainClip(const eval::CompiledScene &compiled);

} // namespace marey::io::gltf
