#include "model/motion/repair/Joints.h"

namespace marey::motion::repair {

namespace {

/// A flip shows only in the graph and in other programs' in-betweens.
constexpr double flipSeverity = 15;

} // namespace

Faults findFlips(const Subject &subject, const Options &)
{
    Faults faults;
    for (int point = 0; point < std::ssize(subject.angles); ++point) {
        const std::vector<Vector3> &angles = subject.angles[point];
        const Freedom &freedom = subject.rig.freedoms[point];
        // Set from a flip until another one undoes it.
        std::optional<Vector3> inStep;
        for (int frame = 1; frame < subject.frameCount(); ++frame) {
            if (inStep)
                inStep = unwrapped(angles[frame], *inStep, freedom);
            if (!isFlip(angles[frame - 1], angles[frame], freedom))
                continue;
            if (inStep && *inStep == angles[frame] && frame - faults.back().frames.first <= subject.framesIn(1)) {
                faults.back().frames.last = frame - 1;
                inStep.reset();
                continue;
            }
            const double jump = (angles[frame] - angles[frame - 1]).cwiseAbs().maxCoeff();
            faults.push_back({Kind::Flip, point, {frame, frame}, jump, Unit::Degrees, flipSeverity});
            inStep = unwrapped(angles[frame], angles[frame - 1], freedom);
        }
    }
    return faults;
}

void unwrap(Subject &subject, int point, FrameRange frames)
{
    std::vector<Vector3> &angles = subject.angles[point];
    const Freedom &freedom = subject.rig.freedoms[point];
    const int first = std::max(frames.first, 1);
    Vector3 oldBefore = angles[first - 1];
    for (int frame = first; frame < subject.frameCount(); ++frame) {
        const Vector3 old = angles[frame];
        const bool isShifted = oldBefore != angles[frame - 1];
        const bool flips = isFlip(oldBefore, old, freedom);
        // Later frames go along as far as the next flip, or mending one would only move it.
        if (frame > frames.last && (!isShifted || flips))
            return;
        if (isShifted || flips)
            angles[frame] = unwrapped(old, angles[frame - 1], freedom);
        oldBefore = old;
    }
}

void mendFlips(Subject &subject, const Faults &faults, const Options &)
{
    // A joint's flips are mended in one sweep, since each shifts all that follows it.
    for (auto first = faults.begin(); first != faults.end();) {
        const auto end =
            std::find_if(first, faults.end(), [&](const Fault &next) { return next.point != first->point; });
        unwrap(subject, first->point, {first->frames.first, std::prev(end)->frames.last});
        first = end;
    }
}

} // namespace marey::motion::repair
