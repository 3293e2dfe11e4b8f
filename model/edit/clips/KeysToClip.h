#pragma once

#include "model/base/Result.h"
#include "model/edit/keys/Keys.h"
#include "model/eval/Context.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// Between keys and clips. A clip is made of what a character's joints show between the marks, with keys, IK and
/// constraints worked in. Each edit fails, saying why, if `id` is no character or its joints have no motion.

/// Adds it to the library, as its last clip, and changes nothing else.
Result<scene::Scene> clipFromMarks(const scene::Scene &scene, const eval::Context &context, const NodeId &id);

/// The same under this name, and plays it in place of the strips, keys, targets and constraints that made it.
Result<scene::Scene> bakeToClip(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                const QString &name);

/// The other way: the character stops playing its strips, whose clips stay in its library, and the pose that it has at
/// `time` is keyed at time 0, to be animated by hand from there.
Result<scene::Scene> startFromPose(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                   double time, KeyStyle style = {});

} // namespace marey::edit
