#include "model/motion/Leg.h"

#include <algorithm>

namespace marey::motion {

using kinematics::directionOr;

Leg::Leg(const Rig &rig, int side, std::span<const WorldPose> poses) : m_joints(rig.body.legs[side])
{
    for (int point = 0; point < std::ssize(rig.skeleton); ++point) {
        if (isWithin(rig.skeleton, m_joints.end, point))
            m_chain.push_back(point);
        if (isWithin(rig.skeleton, point, m_joints.end))
            m_foot.push_back(point);
    }

    const WorldPose rest(rig.skeleton, rig.rest);
    if (poses.empty())
        poses = {&rest, 1};
    Vector3 bends = Vector3::Zero();
    for (const WorldPose &pose : poses) {
        const Vector3 thigh = pose.places[m_joints.middle] - pose.places[m_joints.upper];
        const Vector3 shin = pose.places[m_joints.end] - pose.places[m_joints.middle];
        const Vector3 left = pose.places[rig.body.legs[0].upper] - pose.places[rig.body.legs[1].upper];
        const Vector3 bend = thigh.normalized().cross(shin.normalized());
        // Well-bent poses count most, since a nearly straight leg may be bowed sideways.
        bends += pose.turns[m_joints.middle].conjugate() * (bend * bend.squaredNorm() + 0.004 * left.normalized());
        m_thigh += thigh.norm() / static_cast<double>(poses.size());
        m_length += m_joints.length(pose.places) / static_cast<double>(poses.size());
    }
    const Vector3 axis = rig.freedoms[m_joints.middle].hinge().value_or(directionOr(bends, Vector3::UnitX()));
    m_kneeAxis = axis.dot(bends) < 0 ? Vector3(-axis) : axis;
}

double Leg::reach(double bend) const
{
    const double shin = m_length - m_thigh;
    return std::sqrt(m_thigh * m_thigh + shin * shin + 2 * m_thigh * shin * std::cos(bend));
}

/// The further turn of the knee that puts the ankle this far from the hip.
double Leg::bendFor(const WorldPose &world, double distance) const
{
    const Vector3 axis = world.turns[m_joints.middle] * m_kneeAxis;
    const Vector3 thigh = world.places[m_joints.middle] - world.places[m_joints.upper];
    const Vector3 shin = world.places[m_joints.end] - world.places[m_joints.middle];
    const double along = thigh.dot(axis) * shin.dot(axis);
    const double cosine = thigh.dot(shin) - along;
    const double sine = thigh.cross(shin).dot(axis);
    const double size = std::sqrt(cosine * cosine + sine * sine);
    if (size < 1e-12)
        return 0;
    const double wanted = (distance * distance - thigh.squaredNorm() - shin.squaredNorm()) / 2 - along;
    return std::acos(std::clamp(wanted / size, -1.0, 1.0)) - std::atan2(sine, cosine);
}

[[gnu::flatten]] void Leg::solve(const Skeleton &skeleton, const FootTarget &target, double swivel, LocalPose &local,
                                 WorldPose &world) const
{
    const auto updateFrom = [&](int first) {
        for (const int point : m_chain) {
            if (point >= first)
                world.update(skeleton, local, point);
        }
    };
    const auto turnInWorld = [&](int point, const Quaternion &turn) {
        local.turns[point] = (local.turns[point] * world.turns[point].conjugate() * turn).normalized();
    };

    const Vector3 hip = world.places[m_joints.upper];
    const Vector3 wanted = target.ankle - hip;
    local.turns[m_joints.middle] *= Quaternion(Eigen::AngleAxisd(bendFor(world, wanted.norm()), m_kneeAxis));
    updateFrom(m_joints.middle);

    const Vector3 from = directionOr(world.places[m_joints.end] - hip, -Vector3::UnitY());
    const Vector3 to = directionOr(wanted, from);
    const Vector3 halfway = directionOr(from + to, from.unitOrthogonal());
    const Vector3 normal = from.cross(halfway);
    const Quaternion aim(from.dot(halfway), normal.x(), normal.y(), normal.z());
    turnInWorld(m_joints.upper, Quaternion(Eigen::AngleAxisd(swivel, -to)) * aim * world.turns[m_joints.upper]);
    updateFrom(m_joints.upper);

    turnInWorld(m_joints.end, target.turn);
    for (const int point : m_foot)
        world.update(skeleton, local, point);
}

double dropToReach(const Vector3 &hip, const Vector3 &ankle, double reach)
{
    const double height = std::sqrt(std::max(reach * reach - onGround(hip - ankle).squaredNorm(), reach * reach / 9));
    return hip.y() - ankle.y() - height;
}

} // namespace marey::motion
