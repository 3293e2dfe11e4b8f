#pragma once

#include "model/io/gltf/Asset.h"
#include "model/io/gltf/Rest.h"

namespace marey::io::gltf {

/// Gives the cameras and lights to their nodes. The asset's first nodes must be the scene's.
void addCameras(Asset &asset, const Rest &rest);
void addLights(Asset &asset, const Rest &rest);

} // namespace marey::io::gltf
