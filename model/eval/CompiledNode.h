#pragma once

#include "model/eval/characters/CapturedJoint.h"
#include "model/eval/curves/CompiledCurve.h"
#include "model/eval/curves/ShortestTurn.h"
#include "model/kinematics/Link.h"

#include <memory>

namespace marey::eval {

/// A curve, bound to the slot that it drives.
struct BoundCurve {
    int slot = 0;
    /// It adds to what a clip gives.
    bool isOffset = false;
    Interval valid;
    scene::CurvePtr source;
    std::shared_ptr<const CompiledCurve> curve;
};

/// Where a joint keeps the numbers of its own motion.
struct JointSlots {
    int axis = 0;
    int motion = 0;
    /// 1, or 2 for a gliding joint.
    int motionCount = 1;
};

/// All that can be prepared from one node and its clips. Compilations share it until either changes.
struct CompiledNode {
    /// `before` is the node's earlier compilation, if its curves can still be used.
    CompiledNode(const scene::Scene &scene, const scene::Catalog &catalog, int index,
                 const CompiledNode *before = nullptr);

    /// The joint as these values, by slot, pose it. `direction` is its linkDirection.
    kinematics::JointState state(const double *values, const kinematics::Quaternion &rotation,
                                 const kinematics::Vector3 &direction) const;
    kinematics::Link link(const double *values, const kinematics::Vector3 &direction) const;
    /// Writes the link's freedoms into their slots.
    void store(const kinematics::Link &posed, double *values) const;
    /// The slots of the joint's freedoms.
    std::vector<int> freeSlots() const;

    scene::NodePtr source;
    const scene::NodeKind *kind = nullptr;
    /// By slot.
    std::vector<double> stillValues;
    /// Those that are not muted.
    std::vector<BoundCurve> curves;
    CapturedJoint capture;
    /// Some rotation channel has a curve.
    bool hasRotationCurves = false;
    /// If set, it gives the angles in place of their curves.
    std::shared_ptr<const ShortestTurn> shortestTurn;
    /// Its `visible` is keyed or captured.
    bool blinks = false;

    kinematics::Joint joint;
    /// Set if the joint is a hinge, prismatic or gliding.
    std::optional<JointSlots> jointSlots;
    kinematics::Limits limits;
    /// It has limits, and every frame is clamped to them. A captured joint is not, unless its character says so.
    bool isClamped = false;
    /// Turned by this about its own origin, before all else: a character with another up axis is stood on Y.
    std::optional<kinematics::Quaternion> upright;
};

/// The direction of the link that a joint carries, in its own axes: towards its tip, or else the first child that is
/// somewhere else, or else along X.
kinematics::Vector3 linkDirection(const scene::Scene &scene, int index);

/// What stands a character that was captured with another up axis on Y.
std::optional<kinematics::Quaternion> uprightOf(const scene::NodeKind &kind, const scene::Node &node);

/// Whether a captured joint's character has its samples clamped to the joints' limits.
bool clampsCapture(const scene::Scene &scene, int index);

} // namespace marey::eval
