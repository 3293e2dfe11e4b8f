#pragma once

#include "model/eval/Frame.h"

namespace marey::eval {

/// What a camera node sees at one time. It looks along its -Z, and its scale has no effect.
struct Viewpoint {
    kinematics::Vector3 position;
    kinematics::Quaternion orientation;
    /// The vertical angle, in degrees.
    double fov = 0;
    /// The height of the view in metres, if it is orthographic.
    std::optional<double> height;
};

/// The indices of the scene's cameras, in order. Hiding a camera hides only its marker.
std::vector<int> camerasIn(const scene::Scene &scene);
bool isCamera(const scene::Node &node);
/// `node` must be a camera.
Viewpoint viewpointOf(const Frame &frame, int node);

/// The rotation that keeps a transform's Z, and its Y as nearly as it can, whatever it scales, shears or mirrors.
kinematics::Quaternion aimOf(const kinematics::Transform &transform);

} // namespace marey::eval
