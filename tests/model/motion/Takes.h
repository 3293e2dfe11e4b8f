#pragma once

#include "model/scene/Scene.h"

namespace marey::test {

/// Takes of our own, and the steps of putting one on a path.

NodeId characterIn(const scene::Scene &scene);
scene::Scene sceneAt(const QString &path);
/// The scene as another program would get it.
scene::Scene exported(const scene::Scene &scene, const QString &extension = "bvh", const QString &name = "walk");

/// A capture of the walker, going south-west up a floor that is not level.
scene::Scene madeCapture();
/// One that goes along +Z at this speed, turned by these degrees.
scene::Scene madeGait(const QString &name, double speed, double turn = 0);
/// One that stands for four seconds, with these keys on channels such as "LeftArm/rotation.z".
scene::Scene madeStand(const QString &name, const std::map<QString, std::vector<scene::Key>> &keys);

/// With the others' clips in its library.
scene::Scene withTakes(scene::Scene capture, const std::vector<scene::Scene> &others);
/// On a new node "path", in an animation that lasts as long.
scene::Scene walking(const scene::Scene &capture, const std::vector<PathPoint> &points);

} // namespace marey::test
