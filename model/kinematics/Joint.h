#pragma once

#include "model/kinematics/Rotation.h"

namespace marey::kinematics {

enum class JointType { Ball, Hinge, Gliding, Prismatic, Gimbal };

/// Ball for an unknown name.
JointType jointTypeFromName(QStringView name);

/// How a node hangs from its parent, apart from the numbers that move it. A plain node is a default Joint.
struct Joint {
    JointType type = JointType::Ball;
    RotationOrder order;
    /// A: the axes that the rotation is measured about.
    Quaternion frame = Quaternion::Identity();
    /// Which of the rings about X, Y and Z a gimbal has.
    std::array<bool, 3> axes{true, true, true};
};

/// The numbers that move a joint. Metres and degrees.
struct JointState {
    Vector3 translation = Vector3::Zero();
    Quaternion rotation = Quaternion::Identity();
    Vector3 scale = Vector3::Ones();
    /// A hinge's or a prismatic joint's axis, or the normal of a gliding joint's plane. Any length; zero means Z.
    Vector3 axis = Vector3::UnitZ();
    /// The direction of the link that the joint carries; a gliding joint moves along and across it.
    Vector3 link = Vector3::UnitX();
    /// A hinge's angle, a prismatic joint's distance, or a gliding joint's two distances.
    Eigen::Vector2d motion = Eigen::Vector2d::Zero();
};

/// The unit vectors along which a gliding joint moves: the link as it lies in the plane, and across it.
std::array<Vector3, 2> glideDirections(const Vector3 &axis, const Vector3 &link);

/// The translation and the rotation of localTransform, which hold even where a scale of zero leaves none in that.
std::pair<Vector3, Quaternion> rigidPart(const Joint &joint, const JointState &state);

/// T * A * R * inverse(A) * J * S, where J is the motion of a hinge, a prismatic or a gliding joint.
Transform localTransform(const Joint &joint, const JointState &state);

/// A radius that suits a bone of this length in a skeleton of this height, in metres. Bones named like a head or a
/// trunk are stouter, so that a figure reads as a body.
double boneRadius(QStringView name, double length, double skeletonHeight);

} // namespace marey::kinematics
