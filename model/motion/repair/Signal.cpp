#include "model/motion/repair/Signal.h"

#include "model/motion/Smooth.h"

namespace marey::motion::repair {

using kinematics::toDegrees;

namespace {

bool hasFewRings(const Freedom &freedom)
{
    const auto rings = std::ranges::count(freedom.axes, true);
    return rings == 1 || rings == 2;
}

/// Puts each sample in the form that `nearest` says is closest to the one before. Half a turn is as far one way round
/// as the other, so a second such jump soon after a first is taken to lead back.
template <typename Nearest>
void runOn(std::vector<Sample> &samples, const Nearest &nearest)
{
    constexpr double halfTurn = 135;
    constexpr int soon = 12;
    int beforeJump = -soon - 1;
    for (int at = 1; at < std::ssize(samples); ++at) {
        samples[at] = nearest(samples[at], samples[at - 1]);
        if ((samples[at] - samples[at - 1]).norm() < halfTurn)
            continue;
        const bool leadsBack = at - beforeJump <= soon;
        if (leadsBack)
            samples[at] = nearest(samples[at], samples[beforeJump]);
        beforeJump = leadsBack ? -soon - 1 : at - 1;
    }
}

Sample widened(const Vector3 &vector)
{
    return {vector.x(), vector.y(), vector.z(), 0};
}

/// Whether each point ever turns, and whether it ever moves.
std::vector<std::pair<bool, bool>> changesIn(const Take &take, std::size_t points)
{
    std::vector<std::pair<bool, bool>> changes(points);
    for (const LocalPose &pose : take.frames) {
        for (std::size_t point = 0; point < points; ++point) {
            auto &[turns, moves] = changes[point];
            turns = turns || std::abs(pose.turns[point].dot(take.frames[0].turns[point])) < 1 - 1e-12;
            moves = moves || (pose.offsets[point] - take.frames[0].offsets[point]).squaredNorm() > 1e-12;
        }
    }
    return changes;
}

/// Frame by frame, which is how a take lies in memory.
void readSamples(const Subject &subject, std::vector<Signal> &all)
{
    for (Signal &signal : all)
        signal.samples.reserve(subject.frameCount());
    for (int frame = 0; frame < subject.frameCount(); ++frame) {
        const LocalPose &pose = subject.take.frames[frame];
        for (Signal &signal : all) {
            const int point = signal.point;
            const Sample raw = signal.isTurn ? pose.turns[point].coeffs() : widened(pose.offsets[point]);
            signal.samples.push_back(signal.isAngles ? widened(subject.angles[point][frame])
                                                     : Sample(signal.gain * raw));
        }
    }
    for (Signal &signal : all) {
        if (signal.isAngles) {
            runOn(signal.samples, [&](const Sample &own, const Sample &near) {
                return widened(unwrapped(own.head<3>(), near.head<3>(), subject.rig.freedoms[signal.point]));
            });
        } else if (signal.isTurn) {
            runOn(signal.samples,
                  [](const Sample &own, const Sample &near) { return own.dot(near) < 0 ? Sample(-own) : own; });
        }
    }
}

} // namespace

Signal::Signal(const Subject &subject, int joint, bool ofTurn)
    : point(joint),
      isTurn(ofTurn),
      isAngles(ofTurn && joint > subject.centre() && hasFewRings(subject.rig.freedoms[joint])),
      gain(ofTurn ? toDegrees(2) : 200 / subject.scale)
{}

void Signal::fill(FrameRange frames, double fps)
{
    const int before = frames.first - 1;
    const int after = frames.last + 1;
    const auto slope = [&](int near, int far) -> Sample {
        const auto exists = [&](int frame) { return frame >= 0 && frame + 1 < count(); };
        // A neighbouring jump is no speed.
        if (exists(far) && step(near).norm() > 3 * step(far).norm() + 3)
            return step(far);
        return exists(near) ? step(near) : Sample::Zero();
    };
    const Sample slopeIn = slope(before - 1, before - 2);
    const Sample slopeOut = slope(after, after + 1);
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

Quaternion Signal::turnFor(const Subject &subject, int frame) const
{
    const Freedom &freedom = subject.rig.freedoms[point];
    const Quaternion change = kinematics::fromAngles(samples[frame].head<3>(), freedom.order) *
                              kinematics::fromAngles(subject.angles[point][frame], freedom.order).conjugate();
    return freedom.toTurn(change) * subject.take.frames[frame].turns[point];
}

void Signal::store(Subject &subject, FrameRange frames) const
{
    std::vector<Quaternion> turns;
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        if (isAngles)
            turns.push_back(turnFor(subject, frame));
        else if (isTurn)
            turns.emplace_back(samples[frame].normalized());
        else
            subject.take.frames[frame].offsets[point] = samples[frame].head<3>() / gain;
    }
    if (isTurn)
        subject.setTurns(point, frames.first, turns);
}

Fault Signal::fault(const Subject &subject, Kind kind, FrameRange frames, double distance) const
{
    if (isAngles)
        return subject.turnFault(kind, point, frames, distance);
    if (isTurn)
        return subject.turnFault(kind, point, frames, toDegrees(4 * std::asin(std::min(distance / gain / 2, 0.7071))));
    const double millimetres = 1000 * distance / gain;
    return {kind, point, frames, millimetres, Unit::Millimetres, millimetres / subject.scale};
}

std::vector<Signal> signalsOf(const Subject &subject)
{
    std::vector<Signal> all;
    const auto changes = changesIn(subject.take, subject.rig.skeleton.size());
    for (int point = 0; point < std::ssize(changes); ++point) {
        if (subject.rig.skeleton[point].isTip)
            continue;
        const auto [turns, moves] = changes[point];
        if (turns)
            all.emplace_back(subject, point, true);
        if (moves)
            all.emplace_back(subject, point, false);
    }
    readSamples(subject, all);
    return all;
}

std::vector<std::vector<int>> neighboursOf(const Subject &subject, std::span<const Signal> all)
{
    const Skeleton &skeleton = subject.rig.skeleton;
    std::vector<int> turnOf(skeleton.size(), -1);
    for (int at = 0; at < std::ssize(all); ++at) {
        if (all[at].isTurn)
            turnOf[all[at].point] = at;
    }
    std::vector<std::vector<int>> neighbours(all.size());
    for (int at = 0; at < std::ssize(all); ++at) {
        int above = all[at].isTurn ? skeleton[all[at].point].parent : all[at].point;
        while (above != noPoint && turnOf[above] < 0)
            above = skeleton[above].parent;
        if (above == noPoint)
            continue;
        neighbours[at].push_back(turnOf[above]);
        neighbours[turnOf[above]].push_back(at);
    }
    return neighbours;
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
