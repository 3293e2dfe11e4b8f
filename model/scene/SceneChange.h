#pragma once

#include "model/scene/Scene.h"

namespace marey::scene {

/// What differs between two scenes, found by comparing pointers.
struct SceneChange {
    SceneChange(Scene from, Scene to);

    Scene before;
    Scene after;
    /// Nodes came, went or moved, so indices differ.
    bool hierarchy = false;
    bool timing = false;
    bool annotations = false;
    /// A clip, a strip or a joint's key changed, so any joint may play something else.
    bool captures = false;
    /// The indices in `after` of the nodes that are new or changed.
    std::vector<int> nodes;
};

} // namespace marey::scene
