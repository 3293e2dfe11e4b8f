#pragma once

#include "model/animation/Motion.h"

namespace marey::animation {

/// Where a foot is to be, in model space.
struct FootTarget {
    Vector3 ankle = Vector3::Zero();
    Quaternion turn = Quaternion::Identity();
};

/// Closed-form IK for one leg of a skeleton. It changes only the turns of the thigh, the knee and the ankle, so bones
/// keep their length, and the knee only bends about its own axis. The ankle may need all three of its angles.
class Leg
{
public:
    /// The skeleton's legs must be whole. `poses` show which way the knee bends; if they never bend it, it points
    /// forwards.
    Leg(const Skeleton &skeleton, int side, std::span<const ModelPose> poses);

    const Limb &joints() const { return m_joints; }
    /// The bones from the root down to the ankle, which are all of a ModelPose that the leg needs.
    const std::vector<int> &chain() const { return m_chain; }
    /// The ankle and all the bones below it.
    const std::vector<int> &foot() const { return m_foot; }
    /// From the hip to the ankle when straight.
    double length() const { return m_length; }
    /// The same with the knee bent by this many radians.
    double reach(double bend) const;

    /// Brings the ankle to the target, or as near as it reaches. `model` must hold the chain, and is left with the
    /// chain and the foot up to date. The knee swings `swivel` radians further round the line from hip to ankle.
    void solve(const Skeleton &skeleton, const FootTarget &target, double swivel, Pose &local, ModelPose &model) const;

private:
    double bendFor(const ModelPose &model, double distance) const;

    Limb m_joints;
    std::vector<int> m_chain;
    std::vector<int> m_foot;
    /// In the knee's own axes; a positive turn about it bends the leg.
    Vector3 m_kneeAxis;
    double m_thigh = 0;
    double m_length = 0;
};

/// How far a hip must come down for the ankle to be within `reach` of it; negative if there is that much to spare.
/// Where the ankle is too far to the side, no more than brings it to a third of that height.
double dropToReach(const Vector3 &hip, const Vector3 &ankle, double reach);

} // namespace marey::animation
