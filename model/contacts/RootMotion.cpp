#include "model/contacts/RootMotion.h"

#include "model/animation/Lap.h"
#include "model/animation/Smooth.h"
#include "model/contacts/Stances.h"

namespace marey::animation {

namespace {

/// By frame: X and Z of the pelvis, with its heading as Y.
Positions pelvisTrack(const Skeleton &skeleton, const Motion &motion, double facing)
{
    const HumanoidMap &body = skeleton.humanoid;
    Positions track;
    double heading = facing;
    forEachPose(skeleton, motion, [&](int, const ModelPose &model) {
        if (const Vector3 forward = forwardOf(body, model.positions); forward.norm() > 0.5)
            heading += wrapped(headingOf(forward) - heading);
        track.push_back(model.positions[body.hips]);
        track.back().y() = heading;
    });
    return track;
}

/// The frames in which both feet are down, and the body either stays or jumps.
std::vector<FrameRange> standsOf(const Skeleton &skeleton, const Motion &motion)
{
    if (!skeleton.humanoid.hasLegs())
        return {};
    const BodyTracks tracks(skeleton, motion);
    const std::array<FrameMask, 2> isDown = plantedFrames(detectStances(tracks), motion.frameCount);
    std::vector<FrameRange> runs =
        runsOf(tracks.allFrames(), [&](int frame) { return isDown[0][frame] && isDown[1][frame]; });
    std::erase_if(runs, [&](FrameRange run) {
        const bool jumps = !runsOf(widened(run, tracks.framesIn(0.12), tracks.allFrames()), [&](int frame) {
                                return !isDown[0][frame] && !isDown[1][frame];
                            }).empty();
        const double seconds = run.count() / motion.fps;
        const double speed =
            onGround(tracks.pelvis(run.last) - tracks.pelvis(run.first)).norm() / seconds / tracks.scale;
        return !tracks.belt.isZero(0) || (jumps ? seconds < 0.1 : seconds < 0.4 || speed > 0.25);
    });
    return runs;
}

std::vector<Lap> smoothPath(const Positions &track, std::span<const FrameRange> stands, double fps)
{
    // Mirrored through its ends, a steady travel stays steady there.
    const int last = static_cast<int>(track.size()) - 1;
    const int radius = std::min(static_cast<int>(0.9 * fps), last);
    Positions padded;
    for (int at = -radius; at <= last + radius; ++at) {
        const int end = std::clamp(at, 0, last);
        padded.emplace_back(2 * track[end] - track[2 * end - at]);
    }
    padded = blurred(padded, radius);
    const std::span smooth = std::span(padded).subspan(radius, track.size());
    Positions changes(track.size());
    for (const FrameRange stand : stands) {
        Vector3 mean = Vector3::Zero();
        for (int frame = stand.first; frame <= stand.last; ++frame)
            mean += track[frame] / stand.count();
        for (int frame = stand.first; frame <= stand.last; ++frame)
            changes[frame] = mean - smooth[frame];
    }
    bridge<Vector3>(changes, stands, fps, 0.6, Vector3::Zero());
    std::vector<Lap> path;
    for (int frame = 0; frame <= last; ++frame)
        path.push_back({smooth[frame].y() + changes[frame].y(), onGround(smooth[frame] + changes[frame])});
    return path;
}

std::vector<Lap> steadyPath(const Positions &track, const Lap &lap)
{
    const auto steps = static_cast<int>(track.size()) - 1;
    Lap start;
    for (int frame = 0; frame < steps; ++frame) {
        const Lap gone = lap.at(static_cast<double>(frame) / steps);
        start.turn += (track[frame].y() - gone.turn) / steps;
        start.shift += onGround(gone.inverse() * onGround(track[frame])) / steps;
    }
    const Vector3 travel = onGround(lap * start.shift - start.shift);
    const double course = travel.norm() > 0.02 ? headingOf(travel) - lap.turn / 2 : 0;
    start.turn = course + squaredUp(start.turn - course, gaitSlack);
    std::vector<Lap> path;
    for (int frame = 0; frame <= steps; ++frame) {
        const Lap gone = lap.at(static_cast<double>(frame) / steps);
        path.push_back({start.turn + gone.turn, gone * start.shift});
    }
    return path;
}

/// Where the root is at each frame, and its heading.
std::vector<Lap> rootPath(const Skeleton &skeleton, const Motion &motion, double facing)
{
    const std::optional<Lap> lap = lapOf(skeleton, motion);
    if (!lap)
        return smoothPath(pelvisTrack(skeleton, motion, facing), standsOf(skeleton, motion), motion.fps);
    const Repeated repeated(skeleton, motion, *lap);
    const std::vector<FrameRange> stands = standsOf(skeleton, repeated.motion);
    if (stands.empty() || stands[0].count() == repeated.motion.frameCount)
        return steadyPath(pelvisTrack(skeleton, motion, facing), *lap);
    const std::vector<Lap> all = smoothPath(pelvisTrack(skeleton, repeated.motion, facing), stands, motion.fps);
    std::vector<Lap> path(all.begin() + repeated.cycle.first, all.begin() + repeated.cycle.last + 1);
    for (int frame = 0; frame < motion.frameCount; ++frame)
        path[frame].shift.y() = lap->shift.y() * frame / (motion.frameCount - 1);
    return path;
}

} // namespace

int groundJointOf(const Skeleton &skeleton)
{
    const int hips = skeleton.humanoid.hips;
    const Positions pose = ModelPose(skeleton, skeleton.reference()).positions;
    int found = noBone;
    for (int bone = skeleton.jointAbove(hips); bone != noBone; bone = skeleton.jointAbove(bone))
        found = pose[bone].norm() <= 0.25 * pose[hips].norm() ? bone : found;
    return found;
}

Motion withRoot(const Skeleton &skeleton, Motion motion, Root root, double facing)
{
    if (root == Root::Hips)
        return motion;
    const int hips = skeleton.humanoid.hips;
    const int ground = groundJointOf(skeleton);
    const Pose &built = skeleton.reference();
    const ModelPose rest(skeleton, built);
    // Feet and targets may be moved about by themselves, outside the hips.
    std::vector<bool> isFree(skeleton.size());
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const auto moves = [&](const Vector3 &place) { return !place.isApprox(built.translations[bone], 1e-6); };
        isFree[bone] = bone == hips || (skeleton[bone].isJoint() && !isWithin(skeleton, bone, hips) &&
                                        !isWithin(skeleton, hips, bone) &&
                                        std::ranges::any_of(motion.translations[bone].stored(), moves));
    }
    const std::vector<Lap> path = rootPath(skeleton, motion, facing);
    Pose pose;
    ModelPose was;
    ModelPose now;
    now.resize(skeleton);
    for (int frame = 0; frame < motion.frameCount; ++frame) {
        motion.read(frame, pose);
        was.set(skeleton, pose);
        const Lap place{path[frame].turn - facing, path[frame].shift};
        const Lap back = root == Root::None ? place.inverse() : Lap();
        for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
            if (isFree[bone]) {
                setInModel(skeleton, now, bone, back * was.positions[bone], yaw(back.turn) * was.rotations[bone], pose);
            } else if (bone == ground && root == Root::Ground) {
                setInModel(skeleton, now, bone, place * rest.positions[bone], yaw(place.turn) * rest.rotations[bone],
                           pose);
            } else if (isWithin(skeleton, hips, bone)) {
                pose.translations[bone] = built.translations[bone];
                pose.rotations[bone] = built.rotations[bone];
            }
            now.update(skeleton, pose, bone);
        }
        motion.setPose(frame, pose);
    }
    return motion;
}

} // namespace marey::animation
