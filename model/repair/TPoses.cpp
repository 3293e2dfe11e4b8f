#include "model/humanoid/Guess.h"
#include "model/repair/Joints.h"
#include "model/repair/Signal.h"

#include <algorithm>

namespace marey::animation::repair {

namespace {

/// Nothing shows more than the whole body snapping to another pose.
constexpr double tPoseSeverity = 1000;
/// Seconds. One that is held for longer is meant.
constexpr double longest = 1;

bool isAtRest(const Subject &subject, int frame)
{
    for (int bone = subject.centre() + 1; bone < std::ssize(subject.motion.angles); ++bone) {
        if (subject.motion.rotations[bone][frame].angularDistance(subject.skeleton.rest.rotations[bone]) > 1e-4)
            return false;
    }
    return true;
}

/// Whether the frames are different poses, and not one pose with a bad joint or in another place.
bool differ(const Subject &subject, int a, int b)
{
    const std::vector<Series<Quaternion>> &rotations = subject.motion.rotations;
    int turned = 0;
    for (int bone = subject.centre() + 1; bone < std::ssize(subject.motion.angles); ++bone)
        turned += rotations[bone][a].angularDistance(rotations[bone][b]) > kinematics::toRadians(10) ? 1 : 0;
    return turned >= 2;
}

/// The frames to which the body snaps from the one before, and last the frame count.
std::vector<int> cutsIn(const Subject &subject)
{
    const int count = subject.frameCount();
    std::vector<double> steps(count);
    Positions before;
    forEachPose(subject.skeleton, subject.motion, [&](int frame, const ModelPose &model) {
        for (std::size_t bone = 0; bone < before.size(); ++bone)
            steps[frame] = std::max(steps[frame], (model.positions[bone] - before[bone]).norm());
        before = model.positions;
    });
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
bool isStray(const Subject &subject, FrameRange frames)
{
    const int count = subject.frameCount();
    if (frames.count() > subject.framesIn(longest) || 2 * frames.count() >= count)
        return false;
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        if (differ(subject, frames.first, frame) ||
            !(isAtRest(subject, frame) ||
              isTPose(subject.skeleton.humanoid, ModelPose(subject.skeleton, subject.motion.pose(frame)).positions)))
            return false;
    }
    // A quick swing may pass through a T-pose, on its way to somewhere else.
    if (frames.first > 0 && frames.last + 1 < count && frames.count() <= 3 && !isAtRest(subject, frames.first)) {
        const auto apart = [&](int a, int b) {
            double sum = 0;
            for (const Series<Quaternion> &rotations : subject.motion.rotations)
                sum += rotations[a].angularDistance(rotations[b]);
            return sum;
        };
        if (apart(frames.first - 1, frames.last + 1) >
            std::min(apart(frames.first - 1, frames.first), apart(frames.last, frames.last + 1)))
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
    if (subject.frameCount() < 5 || !subject.skeleton.humanoid.hasLegs())
        return {};
    Faults faults;
    int first = 0;
    for (const int cut : cutsIn(subject)) {
        const FrameRange frames{std::exchange(first, cut), cut - 1};
        if (isStray(subject, frames))
            faults.push_back(
                {Kind::TPose, subject.centre(), frames, 1.0 * frames.count(), Unit::Frames, tPoseSeverity});
    }
    return faults;
}

void mendTPoses(Subject &subject, const Faults &faults, const Options &)
{
    for (Signal signal : LoadedSignals(subject)) {
        for (const Fault &fault : faults) {
            signal.fill(fault.frames, subject.motion.fps);
            signal.store(subject, fault.frames);
        }
    }
}

} // namespace marey::animation::repair
