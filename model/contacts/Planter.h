#pragma once

#include "model/animation/Motion.h"
#include "model/kinematics/TwoBone.h"

namespace marey::animation {

/// One leg of a skeleton, measured.
struct Leg {
    /// From the hip to the ankle, with the knee bent by this many radians.
    double reach(double bend) const;

    Limb joints;
    /// The bones from the root down to the ankle, which are all of a ModelPose that the leg needs.
    std::vector<int> chain;
    /// The ankle and all the bones below it.
    std::vector<int> foot;
    /// In the knee's own axes; a positive turn about it bends the leg.
    Vector3 kneeAxis;
    double thigh = 0;
    /// From the hip to the ankle when straight.
    double length = 0;
};

/// Where a foot is to be, in model space. A Foot gives it for a sole that rolls on the ground.
struct FootTarget {
    Vector3 ankle = Vector3::Zero();
    Quaternion turn = Quaternion::Identity();
    /// Radians that the knee swings further round the line from hip to ankle.
    double swivel = 0;
    /// Radians, as TwoBones has them. If set, the knee takes this bend, and the leg is only aimed at the target.
    std::optional<double> bend;
};

/// Puts feet where they are wanted, for walks, fades and repairs alike: first the pelvis comes down by `drop`, and then
/// `plant` bends each leg. That changes only the rotations of the thigh, the knee and the ankle, so bones keep their
/// length, and the knee bends only about its own axis. The ankle may need all three of its angles.
class Planter
{
public:
    /// The skeleton's legs must be whole. `poses` show which way the knees bend; if they never do, those point
    /// forwards.
    Planter(const Skeleton &skeleton, std::span<const ModelPose> poses)
        : Planter(skeleton, poses, skeleton.humanoid.legs)
    {}
    /// The same for any two limbs, such as the arms.
    Planter(const Skeleton &skeleton, std::span<const ModelPose> poses, const std::array<Limb, 2> &limbs);

    /// 0 is the left.
    const Leg &leg(int side) const { return m_legs[side]; }

    /// The thigh and the shin as they lie in `model`.
    kinematics::TwoBones bones(int side, const ModelPose &model) const;

    /// How far a hip must come down for its ankle to be within `reach`; negative if there is that much to spare. Where
    /// the ankle is too far to the side, no more than brings it to a third of that height.
    static double drop(const Vector3 &hip, const Vector3 &ankle, double reach);

    /// Brings the ankle to the target, or as near as it may. `model` must have room for the skeleton, and is left with
    /// the leg's chain and its foot up to date.
    void plant(const Skeleton &skeleton, int side, const FootTarget &target, Pose &local, ModelPose &model) const;

private:
    std::array<Leg, 2> m_legs;
};

} // namespace marey::animation
