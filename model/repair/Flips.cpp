#include "model/repair/Joints.h"

#include <map>

namespace marey::animation::repair {

Faults findFlips(const Subject &subject, const Options &)
{
    Faults faults;
    for (int bone = 0; bone < std::ssize(subject.motion.angles); ++bone) {
        const Series<Vector3> &angles = subject.motion.angles[bone];
        const RotationAxes &axes = subject.skeleton[bone].axes;
        // Set from a flip until another one undoes it.
        std::optional<Vector3> inStep;
        for (int frame = 1; frame < subject.frameCount(); ++frame) {
            if (inStep)
                inStep = unwrapped(angles[frame], *inStep, axes);
            if (!isFlip(angles[frame - 1], angles[frame], axes))
                continue;
            if (inStep && *inStep == angles[frame] && frame - faults.back().frames.first <= subject.framesIn(1)) {
                faults.back().frames.last = frame - 1;
                inStep.reset();
                continue;
            }
            const double jump = (angles[frame] - angles[frame - 1]).cwiseAbs().maxCoeff();
            // It has no severity: it shows only in the graph and in other programs' in-betweens.
            faults.push_back({Kind::Flip, bone, {frame, frame}, jump, Unit::Degrees});
            inStep = unwrapped(angles[frame], angles[frame - 1], axes);
        }
    }
    return faults;
}

Fault summaryOfFlips(const Faults &flips)
{
    Fault all = flips.front();
    std::map<int, int> counts;
    for (const Fault &flip : flips) {
        all.frames = {std::min(all.frames.first, flip.frames.first), std::max(all.frames.last, flip.frames.last)};
        all.size = std::max(all.size, flip.size);
        if (++counts[flip.bone] > counts[all.bone])
            all.bone = flip.bone;
    }
    all.times = static_cast<int>(flips.size());
    return all;
}

void unwrap(Subject &subject, int bone, FrameRange frames)
{
    const std::span<Vector3> angles = subject.motion.angles[bone].byFrame();
    const RotationAxes &axes = subject.skeleton[bone].axes;
    const int first = std::max(frames.first, 1);
    Vector3 oldBefore = angles[first - 1];
    for (int frame = first; frame < subject.frameCount(); ++frame) {
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the element is about to change.
        const Vector3 old = angles[frame];
        const bool isShifted = oldBefore != angles[frame - 1];
        const bool flips = isFlip(oldBefore, old, axes);
        // Later frames go along as far as the next flip, or mending one would only move it.
        if (frame > frames.last && (!isShifted || flips))
            return;
        if (isShifted || flips)
            angles[frame] = unwrapped(old, angles[frame - 1], axes);
        oldBefore = old;
    }
}

void mendFlips(Subject &subject, const Faults &faults, const Options &)
{
    // A joint's flips are mended in one sweep, since each shifts all that follows it.
    for (auto first = faults.begin(); first != faults.end();) {
        const auto end = std::find_if(first, faults.end(), [&](const Fault &next) { return next.bone != first->bone; });
        unwrap(subject, first->bone, {first->frames.first, std::prev(end)->frames.last});
        first = end;
    }
}

} // namespace marey::animation::repair
