#include "model/sources/walk/Loop.h"

#include "model/contacts/BodyTracks.h"
#include "model/humanoid/Guess.h"
#include "model/sources/walk/Splice.h"

namespace marey::animation {

namespace {

/// A cycle that covers less than this share of a leg's length goes nowhere.
constexpr double leastStride = 0.15;
/// Radians. A steeper rise is stairs or a ramp, and the body is upright on it.
constexpr double steepestTilt = 0.1;
/// A walker's foot covers about one stride in a cycle. One that covers more than this many is dancing.
constexpr double mostRoaming = 2;

/// In legs' lengths: how far an ankle rises in a walk at the most, and how much further for each leg's length a second
/// of speed.
constexpr double highestStep = 0.3;
constexpr double highestStepGain = 0.16;

void restAbove(const Skeleton &skeleton, int bone, Pose &pose)
{
    for (int above = skeleton[bone].parent; above != noBone; above = skeleton[above].parent) {
        pose.rotations[above] = skeleton.rest.rotations[above];
        pose.translations[above] = skeleton.rest.translations[above];
        if (!pose.scales.empty())
            pose.scales[above] = skeleton.rest.scales[above];
    }
}

/// The joint that carries the body, at each frame in model space.
struct RootMotion {
    std::vector<Vector3> positions;
    std::vector<Quaternion> rotations;

    Vector3 travel() const { return positions.back() - positions.front(); }
    double shareAt(std::size_t frame) const
    {
        return static_cast<double>(frame) / static_cast<double>(positions.size() - 1);
    }

    void turn(const Quaternion &by)
    {
        for (std::size_t frame = 0; frame < positions.size(); ++frame) {
            positions[frame] = by * positions[frame];
            rotations[frame] = by * rotations[frame];
        }
    }

    /// Takes out a steady turn of this many radians.
    void straighten(double bend)
    {
        const std::vector<Vector3> bent = positions;
        for (std::size_t frame = 1; frame < positions.size(); ++frame) {
            positions[frame] = positions[frame - 1] +
                               yaw(-bend * (shareAt(frame - 1) + shareAt(frame)) / 2) * (bent[frame] - bent[frame - 1]);
            rotations[frame] = yaw(-bend * shareAt(frame)) * rotations[frame];
        }
    }
};

} // namespace

Loop::Loop(const Skeleton &skeleton, const Motion &motion, FrameRange cycle)
    : fps(motion.fps), mover(moverOf(skeleton, motion))
{
    inPlace = cutCycle(motion, cycle);
    const auto steps = static_cast<double>(inPlace.size() - 1);
    const std::vector<ModelPose> captured = modelPoses(skeleton, inPlace);
    RootMotion root;
    for (const ModelPose &pose : captured) {
        root.positions.push_back(pose.positions[mover]);
        root.rotations.push_back(pose.rotations[mover]);
    }
    const double facing = headingOf(skeleton.humanoid, captured.front().positions);
    bend = wrapped(headingOf(skeleton.humanoid, captured.back().positions) - facing);
    root.straighten(bend);

    const double least = leastStride * skeleton.humanoid.legs[0].length(captured[0].positions);
    Vector3 travel = root.travel();
    if (onGround(travel).norm() < least)
        travel = onGround(travel) - BodyTracks(skeleton, Motion(fps, inPlace)).groundStep() * steps;
    const bool travels = onGround(travel).norm() >= least;
    const double tilt = std::atan2(travel.y(), onGround(travel).norm());
    stride = travels ? onGround(travel).norm() : 0;
    root.turn(yaw(-(travels ? headingOf(travel) : facing)));
    if (travels && std::abs(tilt) < steepestTilt) {
        root.turn(fromRotationVector(tilt * Vector3::UnitX()));
        stride = travel.norm();
    } else if (std::abs(travel.y()) > least / 2) {
        rise = travel.y();
    }

    const ModelPose rest(skeleton, skeleton.rest);
    toMover = rest.toParent(skeleton, mover);
    std::vector<Positions> poses;
    poses.reserve(inPlace.size());
    for (std::size_t frame = 0; frame < inPlace.size(); ++frame) {
        Pose &pose = inPlace[frame];
        restAbove(skeleton, mover, pose);
        const Vector3 place = root.positions[frame] - onGround(root.positions[0]) - root.shareAt(frame) * root.travel();
        setInModel(skeleton, rest, mover, place, root.rotations[frame], pose);
    }
    closeSeams(inPlace, fps);

    Vector3 middle = Vector3::Zero();
    for (const Pose &pose : std::span(inPlace).subspan(1)) {
        poses.push_back(ModelPose(skeleton, pose).positions);
        middle += onGround(poses.back()[skeleton.humanoid.hips]) / (steps);
    }
    middle.y() = floorHeight(skeleton, skeleton.humanoid, poses);
    for (Pose &pose : inPlace)
        move(pose, -middle);
}

void Loop::reseat(const Skeleton &skeleton, int joint, double turn)
{
    const ModelPose rest(skeleton, skeleton.rest);
    ModelPose model;
    for (Pose &pose : inPlace) {
        model.set(skeleton, pose);
        restAbove(skeleton, joint, pose);
        setInModel(skeleton, rest, joint, yaw(turn) * model.positions[joint], yaw(turn) * model.rotations[joint], pose);
    }
    mover = joint;
    toMover = rest.toParent(skeleton, mover);
    way = yaw(turn) * way;
}

std::vector<Pose> Loop::travelling() const
{
    std::vector<Pose> poses = inPlace;
    for (std::size_t frame = 0; frame < poses.size(); ++frame)
        move(poses[frame], way * stride * static_cast<double>(frame) / static_cast<double>(poses.size() - 1));
    return poses;
}

Result<> requireGait(const Skeleton &skeleton, const Loop &loop)
{
    if (loop.stride == 0)
        return Diagnostic{"the motion has no cycle that goes anywhere: it steps on the spot"};
    // So few that a capture's noise does not add up.
    constexpr int probes = 12;
    const std::vector<ModelPose> poses = modelPoses(skeleton, loop.travelling());
    std::vector<double> rises;
    for (const Limb &leg : skeleton.humanoid.legs) {
        const auto ankleAt = [&](int probe) { return poses[probe * (poses.size() - 1) / probes].positions[leg.end]; };
        double covered = 0;
        for (int probe = 0; probe < probes; ++probe)
            covered += onGround(ankleAt(probe + 1) - ankleAt(probe)).norm();
        if (covered > mostRoaming * loop.stride)
            return Diagnostic{"the motion has no cycle of a walk or a run: its feet go to and fro, as in a dance"};

        const auto [low, high] =
            std::ranges::minmax_element(poses, {}, [&](const ModelPose &pose) { return pose.positions[leg.end].y(); });
        rises.push_back(high->positions[leg.end].y() - low->positions[leg.end].y());
    }
    // Some people lift both knees high, but one foot alone goes up only in a kick.
    const auto [lower, higher] = std::ranges::minmax(rises);
    const double length = skeleton.humanoid.legs[0].length(poses[0].positions);
    if (higher > highestStep * length + highestStepGain * loop.stride / loop.duration() && higher > 1.8 * lower)
        return Diagnostic{"the motion has no cycle of a walk or a run: one foot goes far up, as in a kick"};
    return {};
}

} // namespace marey::animation
