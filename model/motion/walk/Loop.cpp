#include "model/motion/walk/Loop.h"

#include "model/motion/Guess.h"
#include "model/motion/Smooth.h"
#include "model/motion/walk/Splice.h"

namespace marey::motion {

namespace {

/// A cycle that covers less than this share of a leg's length goes nowhere.
constexpr double leastStride = 0.15;
/// Radians. A steeper rise is stairs or a ramp, and the body is upright on it.
constexpr double steepestTilt = 0.1;
/// A walker's foot covers about one stride in a cycle. One that covers more than this many is dancing.
constexpr double mostRoaming = 2;

/// The joint that carries the body, at each frame in the axes of the roots.
struct RootMotion {
    std::vector<Vector3> places;
    std::vector<Quaternion> turns;

    Vector3 travel() const { return places.back() - places.front(); }
    double shareAt(std::size_t frame) const
    {
        return static_cast<double>(frame) / static_cast<double>(places.size() - 1);
    }

    void turn(const Quaternion &by)
    {
        for (std::size_t frame = 0; frame < places.size(); ++frame) {
            places[frame] = by * places[frame];
            turns[frame] = by * turns[frame];
        }
    }

    /// Takes out a steady turn of this many radians.
    void straighten(double bend)
    {
        const std::vector<Vector3> bent = places;
        for (std::size_t frame = 1; frame < places.size(); ++frame) {
            places[frame] = places[frame - 1] +
                            yaw(-bend * (shareAt(frame - 1) + shareAt(frame)) / 2) * (bent[frame] - bent[frame - 1]);
            turns[frame] = yaw(-bend * shareAt(frame)) * turns[frame];
        }
    }
};

/// How the lowest of these points moves along the ground, per frame, in the half of the frames where it is lowest.
Vector3 lowestStep(std::span<const WorldPose> poses, const std::vector<int> &points)
{
    std::vector<std::pair<double, Vector3>> steps;
    for (std::size_t frame = 1; frame < poses.size(); ++frame) {
        auto &[height, step] = steps.emplace_back(std::numeric_limits<double>::infinity(), Vector3::Zero());
        for (const int point : points) {
            const Vector3 &from = poses[frame - 1].places[point];
            const Vector3 &to = poses[frame].places[point];
            if (std::max(from.y(), to.y()) < height) {
                height = std::max(from.y(), to.y());
                step = onGround(to - from);
            }
        }
    }
    std::ranges::sort(steps, {}, [](const auto &step) { return step.first; });
    steps.resize((steps.size() + 1) / 2);
    Vector3 mean = Vector3::Zero();
    for (const auto &[height, step] : steps)
        mean += step / static_cast<double>(steps.size());
    const Vector3 way = kinematics::directionOr(mean, Vector3::UnitZ());
    std::vector<double> lengths(steps.size());
    std::ranges::transform(steps, lengths.begin(), [&](const auto &step) { return step.second.dot(way); });
    return quantile(std::move(lengths), 0.5) * way;
}

/// How the ground moves under a take that walks in place, per frame. Keyed toes may swing lower than the standing foot,
/// and then say the opposite of the ankles.
Vector3 groundStep(const Rig &rig, std::span<const WorldPose> poses)
{
    const std::vector ankles{rig.body.legs[0].end, rig.body.legs[1].end};
    std::vector<int> feet;
    for (int point = 0; point < std::ssize(rig.skeleton); ++point) {
        if (std::ranges::any_of(ankles, [&](int ankle) { return isWithin(rig.skeleton, point, ankle); }))
            feet.push_back(point);
    }
    const Vector3 ofFeet = lowestStep(poses, feet);
    const Vector3 ofAnkles = lowestStep(poses, ankles);
    return ofFeet.dot(ofAnkles) < 0 ? ofAnkles : ofFeet;
}

} // namespace

Loop::Loop(const Rig &rig, const Take &take, scene::FrameRange cycle) : mover(moverOf(rig, take))
{
    inPlace = cutCycle(take, cycle);
    const std::vector<WorldPose> captured = worldPoses(rig.skeleton, inPlace);
    RootMotion carriage;
    for (const WorldPose &pose : captured) {
        carriage.places.push_back(pose.places[mover]);
        carriage.turns.push_back(pose.turns[mover]);
    }
    const double facing = headingOf(rig.body, captured.front().places);
    carriage.straighten(wrapped(headingOf(rig.body, captured.back().places) - facing));

    const double least = leastStride * rig.body.legs[0].length(captured[0].places);
    Vector3 travel = carriage.travel();
    if (onGround(travel).norm() < least)
        travel = onGround(travel) - groundStep(rig, captured) * (inPlace.frameCount() - 1);
    const bool travels = onGround(travel).norm() >= least;
    const double tilt = std::atan2(travel.y(), onGround(travel).norm());
    stride = travels ? onGround(travel).norm() : 0;
    carriage.turn(yaw(-(travels ? headingOf(travel) : facing)));
    if (travels && std::abs(tilt) < steepestTilt) {
        carriage.turn(fromSpin(tilt * Vector3::UnitX()));
        stride = travel.norm();
    }

    const int parent = rig.skeleton[mover].parent;
    const WorldPose rest(rig.skeleton, rig.rest);
    toMover = parent == noPoint ? Quaternion::Identity() : rest.turns[parent].conjugate();
    std::vector<Pose> poses;
    poses.reserve(inPlace.frames.size());
    for (std::size_t frame = 0; frame < inPlace.frames.size(); ++frame) {
        LocalPose &pose = inPlace.frames[frame];
        for (int above = parent; above != noPoint; above = rig.skeleton[above].parent) {
            pose.turns[above] = rig.rest.turns[above];
            pose.offsets[above] = rig.rest.offsets[above];
        }
        const Vector3 place =
            carriage.places[frame] - onGround(carriage.places[0]) - carriage.shareAt(frame) * carriage.travel();
        setInWorld(rig.skeleton, rest, mover, place, carriage.turns[frame], pose);
    }
    closeSeams(inPlace);

    Vector3 middle = Vector3::Zero();
    for (const LocalPose &pose : std::span(inPlace.frames).subspan(1)) {
        poses.push_back(WorldPose(rig.skeleton, pose).places);
        middle += onGround(poses.back()[rig.body.hips]) / (inPlace.frameCount() - 1);
    }
    middle.y() = floorHeight(rig.skeleton, rig.body, poses);
    for (LocalPose &pose : inPlace.frames)
        move(pose, -middle);
}

Take Loop::travelling() const
{
    Take take = inPlace;
    for (int frame = 0; frame < take.frameCount(); ++frame)
        move(take.frames[frame], {0, 0, stride * frame / (take.frameCount() - 1)});
    return take;
}

scene::Result<> requireGait(const Rig &rig, const Loop &loop)
{
    if (loop.stride == 0)
        return scene::Diagnostic{"the motion has no cycle that goes anywhere: it steps on the spot"};
    // So few that a capture's noise does not add up.
    constexpr int probes = 12;
    const std::vector<WorldPose> poses = worldPoses(rig.skeleton, loop.travelling());
    for (const Limb &leg : rig.body.legs) {
        const auto ankleAt = [&](int probe) { return poses[probe * (poses.size() - 1) / probes].places[leg.end]; };
        double covered = 0;
        for (int probe = 0; probe < probes; ++probe)
            covered += onGround(ankleAt(probe + 1) - ankleAt(probe)).norm();
        if (covered > mostRoaming * loop.stride)
            return scene::Diagnostic{
                "the motion has no cycle of a walk or a run: its feet go to and fro, as in a dance"};
    }
    return {};
}

Take withoutTravel(const Rig &rig, Take take)
{
    const int mover = moverOf(rig, take);
    const int last = take.frameCount() - 1;
    const std::vector<WorldPose> poses = worldPoses(rig.skeleton, take);
    const auto lineAt = [&](int frame) {
        const double share = static_cast<double>(frame) / std::max(last, 1);
        return onGround((1 - share) * poses[0].places[mover] + share * poses[last].places[mover]);
    };

    // What is slower than a stride or two is travel. Mirrored through the ends, it leaves them on the line, so a loop
    // still closes. A take as short as a cycle travels in a straight line.
    const int radius = last > 2.5 * take.fps ? static_cast<int>(1.2 * take.fps) : 0;
    std::vector<Vector3> wander(last + 1 + 2 * radius, Vector3::Zero());
    for (int at = -radius; radius > 0 && at <= last + radius; ++at) {
        const int frame = at < 0 ? -at : at > last ? 2 * last - at : at;
        wander[at + radius] = (frame == at ? 1 : -1) * (onGround(poses[frame].places[mover]) - lineAt(frame));
    }
    wander = blurred(wander, radius);

    for (int frame = 0; frame <= last; ++frame) {
        const WorldPose &pose = poses[frame];
        const Vector3 place = pose.places[mover] - lineAt(frame) - wander[frame + radius];
        const Quaternion turn = take.frames[frame].turns[mover];
        setInWorld(rig.skeleton, pose, mover, place, pose.turns[mover], take.frames[frame]);
        take.frames[frame].turns[mover] = turn;
    }
    return take;
}

} // namespace marey::motion
