#pragma once

#include "model/document/Workspace.h"
#include "model/eval/Frame.h"
#include "model/eval/Reach.h"

namespace marey::viewport {

using kinematics::Matrix3;
using kinematics::Vector3;

/// A node as a gizmo finds it, and the channel values that would move it from there. Those that a change leaves as
/// they are are left out, so that auto-key keys no more than what moved.
struct Subject {
    Subject(const eval::Frame &frame, int node);

    /// By a vector of the world.
    void move(const Vector3 &travel, document::ChannelValues &values) const;
    void moveTip(const Vector3 &travel, document::ChannelValues &values) const;
    /// About an axis of the world through its origin. The angles are those nearest to its last key, unless one of
    /// them spins: whole turns about one axis add up.
    void turn(const Vector3 &axis, double degrees, document::ChannelValues &values) const;
    void stretch(const Vector3 &factors, document::ChannelValues &values) const;
    /// Adds to one of the joint's own numbers: its motion, or one of its angles.
    void shift(const QString &channel, double from, double by, document::ChannelValues &values) const;

    /// The axes that the first `turns` of its three turns, outermost first, leave for the next. In the world.
    Matrix3 gimbalAxes(int turns) const;
    /// The axes in which a hinge, a prismatic or a gliding joint has its own axis. In the world.
    Matrix3 motionAxes() const;
    /// The axes that it is scaled along. In the world.
    Matrix3 ownAxes() const;

    NodeId id;
    Vector3 origin;
    /// From the parent's axes to the world's, with unit scale in any direction that the parent flattens.
    Matrix3 parent;
    kinematics::Joint joint;
    kinematics::JointState state;
    Vector3 angles;
    /// At its last key.
    Vector3 keyedAngles;
    std::array<bool, 3> hasAngle{};
    /// In the node's axes. Only joints have one.
    std::optional<Vector3> tip;
    /// Its translation is part of its pose: it is a figure's hips, or is captured or keyed.
    bool travels = false;
    bool isTarget = false;

    bool isJoint() const { return tip.has_value(); }
};

/// The selected nodes that show and have no selected ancestor to carry them, in the order chosen. One that a parent
/// constraint holds gives way to that, whose place is its grip.
std::vector<Subject> subjectsOf(const eval::Frame &frame, const document::Selection &selection);

/// Adds the values that move a limb's point by a vector of the world.
void reachBy(const eval::Frame &frame, const eval::Limb &limb, const Vector3 &travel, document::ChannelValues &values);

} // namespace marey::viewport
