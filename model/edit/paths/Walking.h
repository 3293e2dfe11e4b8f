#pragma once

#include "model/edit/nodes/Nodes.h"
#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// Sets the character on the path node, and saves its first clip's cycle if that has only one. Its own translation and
/// rotation go, since they would take it off the path. Its thighs and ankles get all three angles, which planted feet
/// need. The animation grows to hold an open path. A walker needs no capture. A lone strip that is no walk gives way to
/// one from its library. Warns of a path that is faster than anyone runs or that strains it, and fails, saying why, if
/// the motion has no legs or no cycle.
Result<scene::Scene> walkPath(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                              const NodeId &path);

/// Takes away the node's own translation and rotation, with their keys.
void putAtOrigin(scene::Node &character);

/// Switches on or off the gait that lies at these seconds of the clip.
scene::Scene switchGait(const scene::Scene &scene, const ClipId &id, Interval times, bool isOn);

/// Marks the meshes among these nodes and below them as ground, or as none. It fails if there is no mesh.
Result<scene::Scene> setGround(const scene::Scene &scene, const eval::Context &context, const NodeIds &ids,
                               bool isGround);

} // namespace marey::edit
