#pragma once

#include "model/eval/Context.h"
#include "model/paths/Ground.h"
#include "model/scene/Scene.h"

namespace marey::eval {

using GroundPtr = std::shared_ptr<const animation::Ground>;

/// The meshes that are marked as ground, hidden ones too, in the world as they are at time 0. Null if there are none.
GroundPtr groundOf(const scene::Scene &scene, const Context &context);

/// The ground as seen from a path node, or from a character on it, at time 0. Unset if the path does not lie on any.
animation::Terrain terrainOf(const scene::Scene &scene, const Context &context, int path,
                             int character = scene::Scene::noNode);

} // namespace marey::eval
