#include "model/contacts/Planter.h"

namespace marey::animation {

using kinematics::directionOr;

namespace {

Leg measuredLeg(const Skeleton &skeleton, const std::array<Limb, 2> &limbs, int side, std::span<const ModelPose> poses)
{
    Leg leg{limbs[side]};
    const Limb &joints = leg.joints;
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        if (isWithin(skeleton, joints.end, bone))
            leg.chain.push_back(bone);
        if (isWithin(skeleton, bone, joints.end))
            leg.foot.push_back(bone);
    }
    const ModelPose rest(skeleton, skeleton.rest);
    if (poses.empty())
        poses = {&rest, 1};
    Vector3 bends = Vector3::Zero();
    for (const ModelPose &pose : poses) {
        const Vector3 thigh = pose.positions[joints.middle] - pose.positions[joints.upper];
        const Vector3 shin = pose.positions[joints.end] - pose.positions[joints.middle];
        const Vector3 left = pose.positions[limbs[0].upper] - pose.positions[limbs[1].upper];
        const Vector3 bend = thigh.normalized().cross(shin.normalized());
        // Well-bent poses count most, since a nearly straight leg may be bowed sideways.
        bends += pose.rotations[joints.middle].conjugate() * (bend * bend.squaredNorm() + 0.004 * left.normalized());
        leg.thigh += thigh.norm() / static_cast<double>(poses.size());
        leg.length += joints.length(pose.positions) / static_cast<double>(poses.size());
    }
    const Vector3 axis = skeleton[joints.middle].axes.hinge().value_or(directionOr(bends, Vector3::UnitX()));
    leg.kneeAxis = axis.dot(bends) < 0 ? Vector3(-axis) : axis;
    return leg;
}

} // namespace

double Leg::reach(double bend) const
{
    const double shin = length - thigh;
    return std::sqrt(thigh * thigh + shin * shin + 2 * thigh * shin * std::cos(bend));
}

Planter::Planter(const Skeleton &skeleton, std::span<const ModelPose> poses, const std::array<Limb, 2> &limbs)
    : m_legs{measuredLeg(skeleton, limbs, 0, poses), measuredLeg(skeleton, limbs, 1, poses)}
{}

kinematics::TwoBones Planter::bones(int side, const ModelPose &model) const
{
    const Limb &joints = m_legs[side].joints;
    const Vector3 &knee = model.positions[joints.middle];
    return {knee - model.positions[joints.upper], model.positions[joints.end] - knee,
            model.rotations[joints.middle] * m_legs[side].kneeAxis};
}

double Planter::drop(const Vector3 &hip, const Vector3 &ankle, double reach)
{
    const double height = std::sqrt(std::max(reach * reach - onGround(hip - ankle).squaredNorm(), reach * reach / 9));
    return hip.y() - ankle.y() - height;
}

[[gnu::flatten]] void Planter::plant(const Skeleton &skeleton, int side, const FootTarget &target, Pose &local,
                                     ModelPose &model) const
{
    const Leg &leg = m_legs[side];
    const int thigh = leg.joints.upper;
    const int knee = leg.joints.middle;
    const int ankle = leg.joints.end;
    const auto updateFrom = [&](int first) {
        for (const int bone : leg.chain) {
            if (bone >= first)
                model.update(skeleton, local, bone);
        }
    };
    updateFrom(0);
    const Vector3 hip = model.positions[thigh];
    const Vector3 wanted = target.ankle - hip;
    const kinematics::TwoBones limb = bones(side, model);

    const double bend = target.bend ? *target.bend : limb.bendFor(wanted.norm());
    local.rotations[knee] *= Quaternion(Eigen::AngleAxisd(bend - limb.bend(), leg.kneeAxis));
    updateFrom(knee);

    const Vector3 from = directionOr(model.positions[ankle] - hip, -Vector3::UnitY());
    const Vector3 to = directionOr(wanted, from);
    const Quaternion aim = shortestArc(from, to);
    local.rotations[thigh] = model.localRotation(
        skeleton, local, thigh, Quaternion(Eigen::AngleAxisd(target.swivel, -to)) * aim * model.rotations[thigh]);
    updateFrom(thigh);

    local.rotations[ankle] = model.localRotation(skeleton, local, ankle, target.turn);
    for (const int bone : leg.foot)
        model.update(skeleton, local, bone);
}

} // namespace marey::animation
