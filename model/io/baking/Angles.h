#pragma once

#include "model/animation/Motion.h"
#include "model/kinematics/Rotation.h"

#include <span>
#include <vector>

namespace marey::io::baking {

/// Degrees about X, Y and Z for each turn, with no jump of a whole turn between neighbours. Where `stated`, which may
/// be empty, gives the same turn and runs on smoothly, its numbers are kept, apart from whole turns.
std::vector<kinematics::Vector3> continuousAngles(const animation::Series<kinematics::Quaternion> &turns,
                                                  kinematics::RotationOrder order,
                                                  const animation::Series<kinematics::Vector3> &stated = {});

/// Whether the angle about this axis ever leaves `rest`, so that it needs a channel.
bool turnsAbout(std::span<const kinematics::Vector3> angles, int axis, double rest = 0);

/// The greatest change of any angle from one frame to the next.
double largestStep(std::span<const kinematics::Vector3> angles);

} // namespace marey::io::baking
