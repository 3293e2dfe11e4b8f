#include "model/motion/Guess.h"
#include "model/motion/repair/Joints.h"
#include "model/motion/repair/Signal.h"

#include <algorithm>

namespace marey::motion::repair {

namespace {

constexpr int framesToTell = 6;
/// Nothing shows more than the whole body snapping to another pose.
constexpr double tPoseSeverity = 1000;

bool isAtRest(const Subject &subject, int frame)
{
    for (int point = subject.centre() + 1; point < std::ssize(subject.angles); ++point) {
        if (subject.take.frames[frame].turns[point].angularDistance(subject.rig.rest.turns[point]) > 1e-4)
            return false;
    }
    return true;
}

/// Whether the frames that follow in this direction jump away from a T-pose or from the rest pose.
bool standsAlone(const Subject &subject, const std::vector<Pose> &poses, int frame, int direction)
{
    std::vector<Pose> run;
    for (int at = frame; at >= 0 && at < std::ssize(poses) && run.size() < framesToTell; at += direction)
        run.push_back(poses[at]);
    return run.size() < 3 || startsWithLoneTPose(subject.rig.body, run) ||
           (isAtRest(subject, frame) && !isAtRest(subject, frame + direction));
}

} // namespace

Faults findTPoses(const Subject &subject, const Options &)
{
    const int count = subject.frameCount();
    if (count < 5 || !subject.rig.body.hasLegs())
        return {};
    std::vector<Pose> poses;
    poses.reserve(count);
    std::vector<double> steps;
    for (const LocalPose &local : subject.take.frames) {
        poses.push_back(WorldPose(subject.rig.skeleton, local).places);
        double most = 0;
        for (std::size_t point = 0; poses.size() > 1 && point < poses[0].size(); ++point)
            most = std::max(most, (poses.back()[point] - poses[poses.size() - 2][point]).norm());
        steps.push_back(most);
    }

    Faults faults;
    for (int frame = 0; frame < count; ++frame) {
        const double jump = std::min(steps[std::max(frame, 1)], steps[std::min(frame + 1, count - 1)]);
        if (jump < 0.08 * subject.scale)
            continue;
        const double usual = quantileIn(steps, {std::max(frame - 5, 1), std::min(frame + 6, count - 1)}, 0.4);
        if (jump > 2 * usual && standsAlone(subject, poses, frame, 1) && standsAlone(subject, poses, frame, -1))
            faults.push_back({Kind::TPose, subject.centre(), {frame, frame}, 1, Unit::Frames, tPoseSeverity});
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
