#pragma once

#include "model/io/gltf/read/Hierarchy.h"
#include "model/scene/Node.h"

namespace marey::io::gltf {

/// The nodes that a model gives. An export makes them again, to tell what has been changed since.
struct Import {
    /// Throws a Failure on bad input.
    explicit Import(const assets::ModelPtr &model);

    Hierarchy hierarchy;

    /// By the model's node. Ids are their keys, and those at the top have no parent.
    std::vector<scene::Node> nodes;
};

} // namespace marey::io::gltf
