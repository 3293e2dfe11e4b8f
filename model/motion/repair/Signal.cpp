#include "model/motion/repair/Signal.h"

#include "model/motion/Smooth.h"

namespace marey::motion::repair {

using kinematics::toDegrees;

Signal::Signal(const Subject &subject, int joint, bool ofTurn)
    : point(joint), isTurn(ofTurn), gain(ofTurn ? toDegrees(2) : 200 / subject.scale)
{
    samples.reserve(subject.take.frames.size());
    Sample side = subject.take.frames[0].turns[point].coeffs();
    int strays = 0;
    for (const LocalPose &pose : subject.take.frames) {
        if (!isTurn) {
            const Vector3 offset = gain * pose.offsets[point];
            samples.emplace_back(offset.x(), offset.y(), offset.z(), 0);
            continue;
        }
        const double alike = side.dot(pose.turns[point].coeffs());
        samples.emplace_back(std::copysign(gain, alike) * pose.turns[point].coeffs());
        // A spike of half a turn must not decide the sign of what follows it.
        strays = std::abs(alike) < 0.3 && strays < 8 ? strays + 1 : 0;
        if (strays == 0)
            side = samples.back() / gain;
    }
}

void Signal::fill(FrameRange frames, double fps)
{
    const int before = frames.first - 1;
    const int after = frames.last + 1;
    const Sample slopeIn = before > 0 ? step(before - 1) : Sample::Zero();
    const Sample slopeOut = after + 1 < count() ? step(after) : Sample::Zero();
    // A speed says little about where the joint is a quarter of a second later.
    const double reach = std::min<double>(after - before, std::max(0.25 * fps, 2.0));
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        if (before < 0)
            samples[frame] = samples[after] - (after - frame) * slopeOut;
        else if (after == count())
            samples[frame] = samples[before] + (frame - before) * slopeIn;
        else
            samples[frame] = hermite<Sample>(samples[before], reach * slopeIn, samples[after], reach * slopeOut,
                                             static_cast<double>(frame - before) / (after - before));
    }
}

void Signal::store(Subject &subject, FrameRange frames) const
{
    std::vector<Quaternion> turns;
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        if (isTurn)
            turns.emplace_back(samples[frame].normalized());
        else
            subject.take.frames[frame].offsets[point] = samples[frame].head<3>() / gain;
    }
    if (isTurn)
        subject.setTurns(point, frames.first, turns);
}

Fault Signal::fault(const Subject &subject, Kind kind, FrameRange frames, double distance) const
{
    if (isTurn)
        return subject.turnFault(kind, point, frames, toDegrees(4 * std::asin(std::min(distance / gain / 2, 0.7072))));
    const double millimetres = 1000 * distance / gain;
    return {kind, point, frames, millimetres, Unit::Millimetres, millimetres / subject.scale};
}

std::vector<Signal> signalsOf(const Subject &subject)
{
    std::vector<Signal> all;
    const std::vector<LocalPose> &frames = subject.take.frames;
    for (int point = 0; point < std::ssize(subject.rig.skeleton); ++point) {
        if (subject.rig.skeleton[point].isTip)
            continue;
        const auto turns = [&](const LocalPose &pose) {
            return std::abs(pose.turns[point].dot(frames[0].turns[point])) < 1 - 1e-12;
        };
        const auto moves = [&](const LocalPose &pose) {
            return (pose.offsets[point] - frames[0].offsets[point]).squaredNorm() > 1e-12;
        };
        if (std::ranges::any_of(frames, turns))
            all.emplace_back(subject, point, true);
        if (std::ranges::any_of(frames, moves))
            all.emplace_back(subject, point, false);
    }
    return all;
}

std::vector<double> stepSizes(std::span<const Signal> all, int frameCount)
{
    std::vector<double> sizes(frameCount - 1);
    for (const Signal &signal : all) {
        for (int frame = 0; frame + 1 < frameCount; ++frame)
            sizes[frame] += signal.step(frame).squaredNorm();
    }
    for (double &size : sizes)
        size = std::sqrt(size);
    return sizes;
}

} // namespace marey::motion::repair
