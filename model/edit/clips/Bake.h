#pragma once

#include "model/animation/SampleMotion.h"
#include "model/eval/Context.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// The joint's key, which it is given if it has none, and for which the clip then has an entry.
QString keyFor(scene::Node &joint, scene::Clip &clip);

/// Adds a clip of what the channels of the character's joints show at these times, from strips and keys alike. Nothing
/// plays or keeps it yet. Limits and IK are not worked in, since they go on acting.
ClipId bakeClip(scene::Scene &scene, const eval::Context &context, int character, const QString &name,
                const animation::SampleTimes &times);

} // namespace marey::edit
