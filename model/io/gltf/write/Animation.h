#pragma once

#include "model/animation/Motion.h"
#include "model/io/gltf/write/Nodes.h"

namespace marey::io::gltf {

/// One property of one node, as it goes into an accessor.
struct Channel {
    bool changes() const { return keys.cols() > 1; }

    int node = 0;
    QString path;
    /// A column for each frame, or one for all. With times, one for each; or for cubic keys three, which are the slope
    /// in, the value and the slope out.
    Eigen::MatrixXf keys;
    animation::Interpolation interpolation = animation::Interpolation::Linear;
    std::vector<float> times;
};

struct Animation {
    QString name;
    double fps = 30;
    int frameCount = 1;
    std::vector<Channel> channels;
    /// The nodes that it answers for, in rising order; unset for all.
    std::optional<std::vector<int>> nodes;
    /// Set if it is written as it came. Its channels then only say what it moves.
    std::optional<QJsonObject> original;
    /// What it keeps of the animation that it was, such as its extras.
    QJsonObject rest;
};

/// A motion of the scene's nodes between its marks, with a channel for whatever leaves its still pose. It is named
/// after the clips that the scene plays, and as a loop if it is one.
Animation animationOf(const scene::Scene &scene, const Nodes &nodes, animation::Motion motion, Warnings &warnings);

} // namespace marey::io::gltf
