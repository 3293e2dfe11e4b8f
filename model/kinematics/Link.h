#pragma once

#include "model/kinematics/Joint.h"

namespace marey::kinematics {

/// Degrees and metres. Each type of joint heeds only its own.
struct Limits {
    /// Of a gimbal's angles about X, Y and Z, or of JointState::motion.
    std::array<plugin::Interval, 3> ranges;
    /// How far a ball may swing its link from where it points at rest: the half-angle of a cone.
    double swing = 180;
    /// How far a ball may turn about its link.
    plugin::Interval twist;

    bool operator==(const Limits &) const = default;
};

/// A rotation as a turn about an axis, and then the shortest arc that tilts that axis. Radians.
struct SwingTwist {
    /// The arc's axis times its angle; at right angles to the twist's axis.
    Vector3 swing = Vector3::Zero();
    /// From -pi to pi.
    double twist = 0;

    /// `axis` has unit length.
    static SwingTwist of(const Quaternion &rotation, const Vector3 &axis);
    Quaternion rotation(const Vector3 &axis) const;
};

/// A joint in a pose, with its limits: all that is needed to move it lawfully.
struct Link {
    Joint joint;
    JointState state;
    /// The angles of state.rotation, in degrees. Set both with setAngles or setRotation.
    Vector3 angles = Vector3::Zero();
    Limits limits;

    void setAngles(const Vector3 &degrees);
    /// The angles become those nearest to what they were. A gimbal's missing rings keep theirs.
    void setRotation(const Quaternion &rotation);

    /// From 0 to 3.
    int freedomCount() const;
    /// A number for each freedom, in radians or metres: a gimbal's rings in X, Y, Z order, a ball's two of swing and
    /// its twist, or JointState::motion.
    Vector3 freedoms() const;
    /// Leaves a ball's angles as they were, since a solver needs them only at its end: call setRotation then.
    void setFreedoms(const Vector3 &values);
    /// The nearest values within the limits.
    Vector3 limited(Vector3 values) const;
    /// The limits of one freedom; for a ball's swing, the square round its cone.
    plugin::Interval range(int freedom) const;
    bool slides() const { return joint.type == JointType::Prismatic || joint.type == JointType::Gliding; }

    /// Moves to the nearest pose within the limits. False if it was within them, and is untouched.
    bool clamp();
    /// Widens the limits just enough to hold the pose.
    void widenLimits();

    /// The link's direction at rest, in the axes that the rotation is measured about.
    Vector3 twistAxis() const;
};

} // namespace marey::kinematics
