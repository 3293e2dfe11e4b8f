#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

/// Edits that get one character's capture ready for use. Other characters stay as they are, even if they play the same
/// clip. Each fails, saying why, if `id` is not a character or it lacks what the edit needs.
namespace marey::edit {

/// Says how many metres the capture's unit is: its joints, radii, samples and offsets are rescaled.
Result<scene::Scene> setUnit(const scene::Scene &scene, const eval::Context &context, const NodeId &id, double unit);

/// Moves the character node up or down, with any keys that it has, until the feet's contacts are at height zero.
Result<scene::Scene> putOnFloor(const scene::Scene &scene, const eval::Context &context, const NodeId &id);

/// Drops the first sample, where a lone T-pose is. Offsets stay on their samples, and a scene that ended with the clip
/// still does.
Result<scene::Scene> trimFirstSample(const scene::Scene &scene, const NodeId &id);

/// Keeps the motion that shows in these frames. If no other node plays a clip, that is edit::trim. Otherwise the
/// timeline stays, and the character holds still before and after them.
Result<scene::Scene> trimMotion(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                FrameRange frames);

/// Samples its clips again at this rate. The scene takes the rate too, unless another node plays a clip.
Result<scene::Scene> resampleMotion(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                    double fps);

/// Reflects the motion in the character's own YZ plane, left and right swapped, with its keys and limits. Whatever
/// differs between the two sides' bones is swapped too, so that the reflection is exact and planted feet stay planted.
Result<scene::Scene> mirrorMotion(const scene::Scene &scene, const eval::Context &context, const NodeId &id);

} // namespace marey::edit
