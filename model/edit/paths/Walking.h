#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// Sets the character on the path node, and saves the cycle that it walks. Its own translation and rotation go, since
/// they would take it off the path. Its thighs and ankles get all three angles, which planted feet need. The animation
/// grows to hold an open path. A walker needs no capture. Warns of a path that is faster than anyone runs, and fails,
/// saying why, if the motion has no legs or no cycle.
Result<scene::Scene> walkPath(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                              const NodeId &path);

/// Takes away the node's own translation and rotation, with their keys.
void putAtOrigin(scene::Node &character);

} // namespace marey::edit
