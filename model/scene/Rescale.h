#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::scene {

/// These multiply every number by `factor`. A range stays in order, and a zero never becomes -0.
Value scaled(Value value, PropertyType type, double factor);
Curve scaled(Curve curve, double factor);

/// The scene as if the character's capture had been read with this many metres per unit: every length of its joints,
/// with their keys and samples. Its clips change in place, for whoever else plays them too.
Scene withUnit(const Scene &scene, const Catalog &catalog, int character, double unit);

} // namespace marey::scene
