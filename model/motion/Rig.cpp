#include "model/motion/Rig.h"

#include <algorithm>

namespace marey::motion {

std::optional<Vector3> Freedom::hinge() const
{
    if (std::ranges::count(axes, true) != 1)
        return std::nullopt;
    return frame * Vector3::Unit(std::ranges::find(axes, true) - axes.begin());
}

void LocalPose::blend(const LocalPose &other, double share)
{
    for (std::size_t point = 0; point < turns.size(); ++point) {
        const double signedShare = turns[point].dot(other.turns[point]) < 0 ? -share : share;
        const Eigen::Vector4d sum = (1 - share) * turns[point].coeffs() + signedShare * other.turns[point].coeffs();
        // Neighbouring samples are so close that a series spares the root and the division.
        const double excess = sum.squaredNorm() - 1;
        const double shrink =
            std::abs(excess) < 1e-3 ? 1 + excess * (-0.5 + excess * (0.375 - 0.3125 * excess)) : 1 / sum.norm();
        turns[point].coeffs() = sum * shrink;
        offsets[point] += share * (other.offsets[point] - offsets[point]);
    }
}

void WorldPose::set(const Skeleton &skeleton, const LocalPose &local)
{
    turns.resize(skeleton.size());
    places.resize(skeleton.size());
    for (int point = 0; point < std::ssize(skeleton); ++point)
        update(skeleton, local, point);
}

[[gnu::flatten]] void WorldPose::update(const Skeleton &skeleton, const LocalPose &local, int point)
{
    const int parent = skeleton[point].parent;
    places[point] =
        parent == noPoint ? local.offsets[point] : Vector3(places[parent] + turns[parent] * local.offsets[point]);
    turns[point] = parent == noPoint ? local.turns[point] : turns[parent] * local.turns[point];
}

std::vector<WorldPose> worldPoses(const Skeleton &skeleton, const Take &take)
{
    std::vector<WorldPose> poses;
    poses.reserve(take.frames.size());
    for (const LocalPose &frame : take.frames)
        poses.emplace_back(skeleton, frame);
    return poses;
}

void setInWorld(const Skeleton &skeleton, const WorldPose &world, int point, const Vector3 &place,
                const Quaternion &turn, LocalPose &local)
{
    const int parent = skeleton[point].parent;
    local.offsets[point] = parent == noPoint ? place : world.turns[parent].conjugate() * (place - world.places[parent]);
    local.turns[point] = parent == noPoint ? turn : world.turns[parent].conjugate() * turn;
}

int moverOf(const Rig &rig, const Take &take)
{
    int point = rig.body.hips;
    const auto moves = [&](const LocalPose &pose) {
        return (pose.offsets[point] - take.frames[0].offsets[point]).norm() > 1e-3;
    };
    while (rig.skeleton[point].parent != noPoint && std::ranges::none_of(take.frames, moves))
        point = rig.skeleton[point].parent;
    return point;
}

Vector3 toSpin(const Quaternion &turn)
{
    const Eigen::AngleAxisd spin(turn);
    return spin.angle() * spin.axis();
}

Quaternion fromSpin(const Vector3 &spin)
{
    return Quaternion(Eigen::AngleAxisd(spin.norm(), kinematics::directionOr(spin, Vector3::UnitX())));
}

double headingOf(const Body &body, const Pose &pose)
{
    return headingOf((pose[body.legs[0].upper] - pose[body.legs[1].upper]).cross(Vector3::UnitY()));
}

} // namespace marey::motion
