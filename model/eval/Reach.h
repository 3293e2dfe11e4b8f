#pragma once

#include "model/eval/Frame.h"

/// Posing by hand: IK with no set-up, and limits.
namespace marey::eval {

/// Some joints, and a point that they carry.
struct Limb {
    /// From the top down.
    std::vector<int> joints;
    /// The point is in this node's axes.
    int carrier = 0;
    kinematics::Vector3 point = kinematics::Vector3::Zero();

    kinematics::Vector3 position(const Frame &frame) const { return frame.world(carrier) * point; }
};

/// What should move when this node is dragged. On a figure, that is the two long bones of the arm or leg that it
/// belongs to, and never the trunk; on a machine with no branches, every joint. Empty if no joint can move it.
std::optional<Limb> findLimb(const Frame &frame, int node);

/// The values of the limb's free channels that bring its point to `target`, or as near as can be, starting from the
/// frame's pose. Sorted by node.
std::vector<Override> reach(const Frame &frame, const Limb &limb, const kinematics::Vector3 &target);

/// Brings new values for some of a joint's slots within its limits, adding any other slots that must change for that.
/// A capture that breaks its limits at this time has them widened to hold its pose. False if nothing had to change.
bool keepWithinLimits(const scene::Scene &scene, const scene::Catalog &catalog, int index, double time,
                      std::map<int, double> &values);

} // namespace marey::eval
