#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::edit {

struct MergeEdit {
    scene::Scene scene;
    /// The ids that the added top-level nodes have now.
    std::vector<NodeId> roots;
};

/// Adds all of `added` to the scene, and lengthens the scene to fit it. Ids that are taken are changed, and references
/// follow; a top-level name that is taken gets a number. A scene with no nodes takes the added one's rate and length.
Result<MergeEdit> merge(const scene::Scene &scene, const eval::Context &context, const scene::Scene &added);

} // namespace marey::edit
