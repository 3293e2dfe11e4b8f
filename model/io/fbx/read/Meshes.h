#pragma once

#include "model/base/Progress.h"
#include "model/base/WorkerPool.h"
#include "model/io/fbx/read/Deformers.h"
#include "model/io/fbx/read/Materials.h"
#include "model/io/gltf/Document.h"

namespace marey::io::fbx {

/// By model, for those whose meshes have any.
using TargetsByModel = std::map<int, std::vector<Target>>;

/// Gives the document's nodes, which are the models, their meshes and skins. Throws a Failure on bad input.
TargetsByModel addMeshes(gltf::Document &document, const Models &models, double unit, Materials &materials,
                         WorkerPool &pool, Progress &progress);

} // namespace marey::io::fbx
