#pragma once

#include "model/animation/Motion.h"
#include "model/io/gltf/Asset.h"
#include "model/scene/Scene.h"

namespace marey::io::gltf {

/// Adds a motion of the asset's nodes as an animation, unless nothing leaves its `still` pose. It is named after the
/// clips that the scene plays, and as a loop if it is one.
void addAnimation(Asset &asset, const scene::Scene &scene, const animation::Pose &still, animation::Motion motion,
                  Warnings &warnings);

} // namespace marey::io::gltf
