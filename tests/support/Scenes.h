#pragma once

#include "model/scene/Scene.h"

/// Small scenes for tests, made without any reader.
namespace marey::test {

/// A node whose id is its name.
scene::Node makeNode(const QString &name, const QString &type = "group", const QString &parent = {},
                     std::map<QString, scene::Value> values = {});
scene::Curve makeCurve(std::vector<scene::Key> keys, const QString &type = "hermite");
/// The nodes must form a valid hierarchy.
scene::Scene makeScene(const std::vector<scene::Node> &nodes, const Timing &timing = {});
ChannelRef channel(const QString &node, const QString &name);

/// A joint's sampled channels, by name.
std::map<QString, scene::Samples> samplesOf(const scene::JointTracks &tracks);

/// At 30 fps for 4 s: a sphere "ball" of radius 0.2 m, whose translation.y has linear keys (0, 1), (1, 3) and (3, 2),
/// and a still group "stand".
scene::Scene ballScene();

/// The character "figure", which plays the clip "take" (121 samples at 60 Hz, as is the scene) on a leg:
///   "hip"    at (t, 1, 0); captures translation.x
///   "thigh"  0.5 m long, hanging; captures rotation.x = 30 sin(pi t), rotation.y = 0 and rotation.z = 10 t
///   "shin"   0.4 m long, a gimbal with only X; captures rotation.x = 20 t
scene::Scene legScene();

} // namespace marey::test
