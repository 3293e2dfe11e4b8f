#pragma once

#include "model/animation/Motion.h"
#include "model/base/Result.h"
#include "model/scene/Scene.h"

namespace marey::io::gltf {

/// One property of one node, as it goes into an accessor.
struct Channel {
    bool changes() const { return keys.cols() > 1; }

    int node = 0;
    std::string path;
    /// A column for each frame, or one for all.
    Eigen::MatrixXf keys;
    /// Each value holds until the next.
    bool isStepped = false;
};

struct Animation {
    QString name;
    double fps = 30;
    int frameCount = 1;
    std::vector<Channel> channels;
    /// The nodes that it answers for, in rising order; unset for all.
    std::optional<std::vector<int>> nodes;
};

/// A motion of the scene's nodes between its marks, with a channel for whatever leaves its `still` pose. It is named
/// after the clips that the scene plays, and as a loop if it is one.
Animation animationOf(const scene::Scene &scene, const animation::Pose &still, animation::Motion motion,
                      Warnings &warnings);

} // namespace marey::io::gltf
