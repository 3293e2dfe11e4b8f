#include "model/motion/Guess.h"
#include "model/motion/repair/Joints.h"
#include "model/motion/repair/Signal.h"

#include <algorithm>

namespace marey::motion::repair {

namespace {

/// Nothing shows more than the whole body snapping to another pose.
constexpr double tPoseSeverity = 1000;
/// Seconds. One that is held for longer is meant.
constexpr double longest = 1;

bool isAtRest(const Subject &subject, int frame)
{
    for (int point = subject.centre() + 1; point < std::ssize(subject.angles); ++point) {
        if (subject.take.frames[frame].turns[point].angularDistance(subject.rig.rest.turns[point]) > 1e-4)
            return false;
    }
    return true;
}

/// Whether the frames are different poses, and not one pose with a bad joint or in another place.
bool differ(const Subject &subject, int a, int b)
{
    const std::vector<LocalPose> &frames = subject.take.frames;
    int turned = 0;
    for (int point = subject.centre() + 1; point < std::ssize(subject.angles); ++point)
        turned += frames[a].turns[point].angularDistance(frames[b].turns[point]) > kinematics::toRadians(10) ? 1 : 0;
    return turned >= 2;
}

/// The frames to which the body snaps from the one before, and last the frame count.
std::vector<int> cutsIn(const Subject &subject, const std::vector<Pose> &poses)
{
    const int count = subject.frameCount();
    std::vector<double> steps(count);
    for (int frame = 1; frame < count; ++frame) {
        for (std::size_t point = 0; point < poses[0].size(); ++point)
            steps[frame] = std::max(steps[frame], (poses[frame][point] - poses[frame - 1][point]).norm());
    }
    const auto usual = [&](int first, int last) {
        const FrameRange frames{std::max(first, 1), std::min(last, count - 1)};
        return frames.count() > 1 ? quantileIn(steps, frames, 0.3) : 0;
    };
    std::vector<int> cuts;
    for (int frame = 1; frame < count; ++frame) {
        if (steps[frame] > 0.08 * subject.scale && differ(subject, frame - 1, frame) &&
            steps[frame] > 2 * std::max(usual(frame - 5, frame - 1), usual(frame + 1, frame + 5)))
            cuts.push_back(frame);
    }
    cuts.push_back(count);
    return cuts;
}

/// Whether the frames hold a T-pose or the rest pose, which the motion on either side does not come back to.
bool isStray(const Subject &subject, const std::vector<Pose> &poses, FrameRange frames)
{
    const int count = subject.frameCount();
    if (frames.count() > subject.framesIn(longest) || 2 * frames.count() >= count)
        return false;
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        if (differ(subject, frames.first, frame) ||
            !(isAtRest(subject, frame) || isTPose(subject.rig.body, poses[frame])))
            return false;
    }
    const int soon = subject.framesIn(0.15);
    const int before = std::max(frames.first - soon, 1);
    const int after = std::min(frames.last + soon, count - 2);
    return (before >= frames.first || differ(subject, before, frames.first)) &&
           (after <= frames.last || differ(subject, frames.last, after));
}

} // namespace

Faults findTPoses(const Subject &subject, const Options &)
{
    if (subject.frameCount() < 5 || !subject.rig.body.hasLegs())
        return {};
    std::vector<Pose> poses;
    poses.reserve(subject.frameCount());
    for (const LocalPose &local : subject.take.frames)
        poses.push_back(WorldPose(subject.rig.skeleton, local).places);

    Faults faults;
    int first = 0;
    for (const int cut : cutsIn(subject, poses)) {
        const FrameRange frames{std::exchange(first, cut), cut - 1};
        if (isStray(subject, poses, frames))
            faults.push_back(
                {Kind::TPose, subject.centre(), frames, 1.0 * frames.count(), Unit::Frames, tPoseSeverity});
    }
    return faults;
}

void mendTPoses(Subject &subject, const Faults &faults, const Options &)
{
    for (Signal &signal : signalsOf(subject)) {
        for (const Fault &fault : faults) {
            signal.fill(fault.frames, subject.take.fps);
            signal.store(subject, fault.frames);
        }
    }
}

} // namespace marey::motion::repair
