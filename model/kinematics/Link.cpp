#include "model/kinematics/Link.h"

#include <algorithm>
#include <cmath>

namespace marey::kinematics {

using plugin::Interval;

namespace {

/// The axis of a gimbal's ring, counting only those that it has.
int ringAxis(const Joint &joint, int ring)
{
    int axis = 0;
    for (; axis < 2 && (!joint.axes[axis] || ring > 0); ++axis)
        ring -= joint.axes[axis] ? 1 : 0;
    return axis;
}

double within(double value, Interval range)
{
    return std::clamp(value, range.min, range.max);
}

Interval holding(Interval range, double value)
{
    return {std::min(range.min, value), std::max(range.max, value)};
}

} // namespace

SwingTwist SwingTwist::of(const Quaternion &rotation, const Vector3 &axis)
{
    const double sign = rotation.w() < 0 ? -1 : 1;
    const double twist = 2 * std::atan2(sign * rotation.vec().dot(axis), sign * rotation.w());
    const Eigen::AngleAxisd arc(rotation * Quaternion(Eigen::AngleAxisd(-twist, axis)));
    return {arc.axis() * arc.angle(), twist};
}

Quaternion SwingTwist::rotation(const Vector3 &axis) const
{
    return Eigen::AngleAxisd(swing.norm(), directionOr(swing, axis)) * Eigen::AngleAxisd(twist, axis);
}

void Link::setAngles(const Vector3 &degrees)
{
    angles = degrees;
    state.rotation = fromAngles(degrees, joint.order);
}

void Link::setRotation(const Quaternion &rotation)
{
    Vector3 found = toAngles(rotation, joint.order, angles);
    for (int axis = 0; axis < 3; ++axis) {
        if (joint.type == JointType::Gimbal && !joint.axes[axis])
            found[axis] = angles[axis];
    }
    setAngles(found);
}

Vector3 Link::twistAxis() const
{
    return joint.frame.conjugate() * directionOr(state.link, Vector3::UnitX());
}

int Link::freedomCount() const
{
    if (joint.type == JointType::Gimbal)
        return static_cast<int>(std::ranges::count(joint.axes, true));
    return joint.type == JointType::Ball ? 3 : joint.type == JointType::Gliding ? 2 : 1;
}

Vector3 Link::freedoms() const
{
    if (joint.type == JointType::Ball) {
        const Vector3 axis = twistAxis();
        const Vector3 side = axis.unitOrthogonal();
        const SwingTwist parts = SwingTwist::of(state.rotation, axis);
        return {parts.swing.dot(side), parts.swing.dot(axis.cross(side)), parts.twist};
    }
    Vector3 values = Vector3::Zero();
    for (int i = 0; i < freedomCount(); ++i) {
        const double value = joint.type == JointType::Gimbal ? angles[ringAxis(joint, i)] : state.motion[i];
        values[i] = slides() ? value : toRadians(value);
    }
    return values;
}

void Link::setFreedoms(const Vector3 &values)
{
    if (joint.type == JointType::Ball) {
        const Vector3 axis = twistAxis();
        const Vector3 side = axis.unitOrthogonal();
        state.rotation = SwingTwist{values[0] * side + values[1] * axis.cross(side), values[2]}.rotation(axis);
    } else if (joint.type == JointType::Gimbal) {
        for (int i = 0; i < freedomCount(); ++i)
            angles[ringAxis(joint, i)] = toDegrees(values[i]);
        setAngles(angles);
    } else {
        for (int i = 0; i < freedomCount(); ++i)
            state.motion[i] = slides() ? values[i] : toDegrees(values[i]);
    }
}

Interval Link::range(int freedom) const
{
    Interval found = limits.ranges[joint.type == JointType::Gimbal ? ringAxis(joint, freedom) : freedom];
    if (joint.type == JointType::Ball)
        found = freedom == 2 ? limits.twist : limits.swing < 180 ? Interval{-limits.swing, limits.swing} : Interval();
    return slides() ? found : Interval{toRadians(found.min), toRadians(found.max)};
}

Vector3 Link::limited(Vector3 values) const
{
    if (joint.type == JointType::Ball && values.head<2>().norm() > range(0).max)
        values.head<2>() *= range(0).max / values.head<2>().norm();
    for (int i = 0; i < freedomCount(); ++i)
        values[i] = within(values[i], range(i));
    return values;
}

bool Link::clamp()
{
    if (joint.type == JointType::Ball) {
        const Vector3 values = freedoms();
        const Vector3 allowed = limited(values);
        if ((allowed - values).norm() < 1e-12)
            return false;
        setFreedoms(allowed);
        setRotation(state.rotation);
        return true;
    }
    // In the user's own units, so that a limit of 150 gives exactly 150.
    const bool gimbal = joint.type == JointType::Gimbal;
    bool changed = false;
    for (int i = 0; i < freedomCount(); ++i) {
        const int at = gimbal ? ringAxis(joint, i) : i;
        double &value = gimbal ? angles[at] : state.motion[at];
        changed |= !limits.ranges[at].contains(value);
        value = within(value, limits.ranges[at]);
    }
    if (changed && gimbal)
        setAngles(angles);
    return changed;
}

void Link::widenLimits()
{
    if (joint.type == JointType::Ball) {
        const Vector3 values = freedoms();
        limits.swing = std::max(limits.swing, toDegrees(values.head<2>().norm()));
        limits.twist = holding(limits.twist, toDegrees(values[2]));
    }
    for (int i = 0; i < (joint.type == JointType::Gimbal ? 3 : 2); ++i)
        limits.ranges[i] = holding(limits.ranges[i], joint.type == JointType::Gimbal ? angles[i] : state.motion[i]);
}

} // namespace marey::kinematics
