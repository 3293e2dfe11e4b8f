#pragma once

#include "model/kinematics/Math.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::eval {

/// An IK target, with its references resolved to node indices.
struct IkBinding {
    int target = 0;
    int effector = 0;
    int pole = scene::Scene::noNode;
    /// The joints that may move, from the top down. Never empty.
    std::vector<int> joints;
    int weightSlot = 0;
    int softnessSlot = 0;
    int swivelSlot = 0;

    /// In the axes of the first joint; zero if it has none.
    kinematics::Vector3 bendAxis = kinematics::Vector3::Zero();
    /// The effector's rotation in the target's axes, if the target turns it.
    std::optional<kinematics::Quaternion> endRotation;
};

/// The IK targets that have something to move, each after those that move it, its pole or its chain's base. Fails,
/// naming the nodes, if they depend on themselves.
Result<std::vector<IkBinding>> bindIkTargets(const scene::Scene &scene, const scene::Catalog &catalog);

} // namespace marey::eval
