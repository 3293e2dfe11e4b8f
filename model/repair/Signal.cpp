#include "model/repair/Signal.h"

#include "model/animation/Smooth.h"

namespace marey::animation::repair {

using kinematics::toDegrees;

namespace {

bool hasFewRings(const RotationAxes &axes)
{
    const auto rings = std::ranges::count(axes.has, true);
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

Sample asSample(const Vector3 &vector)
{
    return {vector.x(), vector.y(), vector.z(), 0};
}

} // namespace

Signal::Signal(const Subject &subject, int joint, bool ofTurn)
    : bone(joint),
      isTurn(ofTurn),
      isAngles(ofTurn && joint > subject.centre() && hasFewRings(subject.skeleton[joint].axes)),
      gain(ofTurn ? toDegrees(2) : 200 / subject.scale)
{}

Signal Signal::loaded(const Subject &subject) const
{
    const Motion &motion = subject.motion;
    Signal made(subject, bone, isTurn);
    made.samples.resize(motion.frameCount);
    for (int frame = 0; frame < motion.frameCount; ++frame) {
        made.samples[frame] = isAngles ? asSample(motion.angles[bone][frame])
                              : isTurn ? Sample(gain * motion.rotations[bone][frame].coeffs())
                                       : Sample(gain * asSample(motion.translations[bone][frame]));
    }
    if (isAngles) {
        runOn(made.samples, [&](const Sample &own, const Sample &near) {
            return asSample(unwrapped(own.head<3>(), near.head<3>(), subject.skeleton[bone].axes));
        });
    } else if (isTurn) {
        runOn(made.samples,
              [](const Sample &own, const Sample &near) { return own.dot(near) < 0 ? Sample(-own) : own; });
    }
    return made;
}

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
    const RotationAxes &axes = subject.skeleton[bone].axes;
    const Quaternion change = kinematics::fromAngles(samples[frame].head<3>(), axes.order) *
                              kinematics::fromAngles(subject.motion.angles[bone][frame], axes.order).conjugate();
    return axes.fromChannels(change) * subject.motion.rotations[bone][frame];
}

void Signal::store(Subject &subject, FrameRange frames) const
{
    std::vector<Quaternion> rotations;
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        if (isAngles)
            rotations.push_back(turnFor(subject, frame));
        else if (isTurn)
            rotations.emplace_back(samples[frame].normalized());
        else
            subject.motion.translations[bone].set(frame, samples[frame].head<3>() / gain);
    }
    if (isTurn)
        subject.setRotations(bone, frames.first, rotations);
}

void Signal::show(const Subject &subject, int frame, Pose &pose) const
{
    if (isTurn)
        pose.rotations[bone] = isAngles ? turnFor(subject, frame) : Quaternion(samples[frame].normalized());
    else
        pose.translations[bone] = samples[frame].head<3>() / gain;
}

Fault Signal::fault(const Subject &subject, Kind kind, FrameRange frames, double distance) const
{
    if (isAngles)
        return subject.turnFault(kind, bone, frames, distance);
    if (isTurn)
        return subject.turnFault(kind, bone, frames, toDegrees(4 * std::asin(std::min(distance / gain / 2, 0.7071))));
    return subject.lengthFault(kind, bone, frames, distance / gain);
}

std::vector<Signal> signalsOf(const Subject &subject)
{
    std::vector<Signal> all;
    for (int bone = 0; bone < std::ssize(subject.skeleton); ++bone) {
        if (subject.skeleton[bone].isTip())
            continue;
        const std::span<const Quaternion> rotations = subject.motion.rotations[bone].stored();
        const std::span<const Vector3> translations = subject.motion.translations[bone].stored();
        if (std::ranges::any_of(rotations,
                                [&](const Quaternion &own) { return std::abs(own.dot(rotations[0])) < 1 - 1e-12; }))
            all.emplace_back(subject, bone, true);
        if (std::ranges::any_of(translations,
                                [&](const Vector3 &own) { return (own - translations[0]).squaredNorm() > 1e-12; }))
            all.emplace_back(subject, bone, false);
    }
    return all;
}

std::vector<std::vector<int>> neighboursOf(const Subject &subject, std::span<const Signal> all)
{
    const Skeleton &skeleton = subject.skeleton;
    std::vector<int> turnOf(skeleton.size(), -1);
    for (int at = 0; at < std::ssize(all); ++at) {
        if (all[at].isTurn)
            turnOf[all[at].bone] = at;
    }
    std::vector<std::vector<int>> neighbours(all.size());
    for (int at = 0; at < std::ssize(all); ++at) {
        int above = all[at].isTurn ? skeleton[all[at].bone].parent : all[at].bone;
        while (above != noBone && turnOf[above] < 0)
            above = skeleton[above].parent;
        if (above == noBone)
            continue;
        neighbours[at].push_back(turnOf[above]);
        neighbours[turnOf[above]].push_back(at);
    }
    return neighbours;
}

} // namespace marey::animation::repair
