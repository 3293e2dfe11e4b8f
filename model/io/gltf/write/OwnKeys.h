#pragma once

#include "model/io/gltf/write/Animation.h"
#include "model/io/gltf/write/Originals.h"

/// What a model's clips keep of their own keys.
namespace marey::io::gltf {

/// The animation that came with the character, if the clip is still that, and all that it moves is still there.
std::optional<Animation> originalOf(const Originals &originals, const eval::CompiledScene &compiled,
                                    const scene::Clip &clip, int character);

/// Puts a track's own keys in place of a channel's samples, wherever glTF can hold them as they are. `sampled` is the
/// clip on `alone`.
void useOwnKeys(Animation &sampled, const eval::CompiledScene &alone, const Nodes &nodes, const scene::Clip &clip);

} // namespace marey::io::gltf
