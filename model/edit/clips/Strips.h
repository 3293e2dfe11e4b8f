#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

/// Edits to what a character plays. `index` counts its strips, which stay in rising start time. The scene grows to hold
/// them. Each fails, saying why, if `id` is not a character or it has no such strip.
namespace marey::edit {

/// Seconds: the shortest fade that is chosen for a strip.
inline constexpr double defaultFade = 0.3;

/// Plays what the characters of `source` play after the last strip, each fading in over the end of the one before and
/// lined up with it. A lone T-pose is left out. See transferredClip for how far the skeletons may differ.
Result<scene::Scene> appendMotion(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                  const scene::Scene &source);

/// Plays what the one character of `source` plays instead, from the same time and at the same speed. The character
/// keeps its place, its path and its settings, and its old clips. A model or a mannequin has the motion retargeted. If
/// a bare skeleton differs, its clips go and it takes the new joints; what hung from or referred to an old one goes to
/// the new one with its key, name or body part.
Result<scene::Scene> replaceMotion(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                   const scene::Scene &source);

/// Fails unless its frames are its clip's, its speed is above zero and its fade is not below. A strip that comes to be
/// first trades its fade and line-up with the one that was.
Result<scene::Scene> setStrip(const scene::Scene &scene, const NodeId &id, int index, const scene::Strip &strip);

/// Delays the strip and all after it.
Result<scene::Scene> moveStrips(const scene::Scene &scene, const NodeId &id, int index, double seconds);

/// Plays the strip again after the last one, as appendMotion would. A loop repeats exactly, with no fade.
Result<scene::Scene> duplicateStrip(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                    int index);

/// The same for the whole of a clip from its library, or else from the time `start` on, among the others.
Result<scene::Scene> appendClip(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                const ClipId &clip, std::optional<double> start = {});
/// Later strips close the gap. Its clip stays in the library.
Result<scene::Scene> removeStrip(const scene::Scene &scene, const NodeId &id, int index);

/// Makes strips that fade or line up into one, with a clip of their blended motion. Others stay as they are.
Result<scene::Scene> mergeStrips(const scene::Scene &scene, const eval::Context &context, const NodeId &id);

} // namespace marey::edit
