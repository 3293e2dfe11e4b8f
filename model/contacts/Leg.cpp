#include "model/contacts/Leg.h"

#include <algorithm>

namespace marey::animation {

using kinematics::directionOr;

Leg::Leg(const Skeleton &skeleton, int side, std::span<const ModelPose> poses) : m_joints(skeleton.humanoid.legs[side])
{
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        if (isWithin(skeleton, m_joints.end, bone))
            m_chain.push_back(bone);
        if (isWithin(skeleton, bone, m_joints.end))
            m_foot.push_back(bone);
    }

    const ModelPose rest(skeleton, skeleton.rest);
    if (poses.empty())
        poses = {&rest, 1};
    Vector3 bends = Vector3::Zero();
    for (const ModelPose &pose : poses) {
        const Vector3 thigh = pose.positions[m_joints.middle] - pose.positions[m_joints.upper];
        const Vector3 shin = pose.positions[m_joints.end] - pose.positions[m_joints.middle];
        const Vector3 left =
            pose.positions[skeleton.humanoid.legs[0].upper] - pose.positions[skeleton.humanoid.legs[1].upper];
        const Vector3 bend = thigh.normalized().cross(shin.normalized());
        // Well-bent poses count most, since a nearly straight leg may be bowed sideways.
        bends += pose.rotations[m_joints.middle].conjugate() * (bend * bend.squaredNorm() + 0.004 * left.normalized());
        m_thigh += thigh.norm() / static_cast<double>(poses.size());
        m_length += m_joints.length(pose.positions) / static_cast<double>(poses.size());
    }
    const Vector3 axis = skeleton[m_joints.middle].axes.hinge().value_or(directionOr(bends, Vector3::UnitX()));
    m_kneeAxis = axis.dot(bends) < 0 ? Vector3(-axis) : axis;
}

double Leg::reach(double bend) const
{
    const double shin = m_length - m_thigh;
    return std::sqrt(m_thigh * m_thigh + shin * shin + 2 * m_thigh * shin * std::cos(bend));
}

/// The further turn of the knee that puts the ankle this far from the hip.
double Leg::bendFor(const ModelPose &model, double distance) const
{
    const Vector3 axis = model.rotations[m_joints.middle] * m_kneeAxis;
    const Vector3 thigh = model.positions[m_joints.middle] - model.positions[m_joints.upper];
    const Vector3 shin = model.positions[m_joints.end] - model.positions[m_joints.middle];
    const double along = thigh.dot(axis) * shin.dot(axis);
    const double cosine = thigh.dot(shin) - along;
    const double sine = thigh.cross(shin).dot(axis);
    const double size = std::sqrt(cosine * cosine + sine * sine);
    if (size < 1e-12)
        return 0;
    const double wanted = (distance * distance - thigh.squaredNorm() - shin.squaredNorm()) / 2 - along;
    return std::acos(std::clamp(wanted / size, -1.0, 1.0)) - std::atan2(sine, cosine);
}

[[gnu::flatten]] void Leg::solve(const Skeleton &skeleton, const FootTarget &target, double swivel, Pose &local,
                                 ModelPose &model) const
{
    const auto updateFrom = [&](int first) {
        for (const int bone : m_chain) {
            if (bone >= first)
                model.update(skeleton, local, bone);
        }
    };
    const auto turnInWorld = [&](int bone, const Quaternion &turn) {
        local.rotations[bone] = model.localRotation(skeleton, local, bone, turn);
    };

    const Vector3 hip = model.positions[m_joints.upper];
    const Vector3 wanted = target.ankle - hip;
    local.rotations[m_joints.middle] *= Quaternion(Eigen::AngleAxisd(bendFor(model, wanted.norm()), m_kneeAxis));
    updateFrom(m_joints.middle);

    const Vector3 from = directionOr(model.positions[m_joints.end] - hip, -Vector3::UnitY());
    const Vector3 to = directionOr(wanted, from);
    const Vector3 halfway = directionOr(from + to, from.unitOrthogonal());
    const Vector3 normal = from.cross(halfway);
    const Quaternion aim(from.dot(halfway), normal.x(), normal.y(), normal.z());
    turnInWorld(m_joints.upper, Quaternion(Eigen::AngleAxisd(swivel, -to)) * aim * model.rotations[m_joints.upper]);
    updateFrom(m_joints.upper);

    turnInWorld(m_joints.end, target.turn);
    for (const int bone : m_foot)
        model.update(skeleton, local, bone);
}

double dropToReach(const Vector3 &hip, const Vector3 &ankle, double reach)
{
    const double height = std::sqrt(std::max(reach * reach - onGround(hip - ankle).squaredNorm(), reach * reach / 9));
    return hip.y() - ankle.y() - height;
}

} // namespace marey::animation
