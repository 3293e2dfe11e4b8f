#include "model/repair/Blips.h"
#include "model/repair/Habits.h"
#include "model/repair/Joints.h"

#include <algorithm>

namespace marey::animation::repair {

namespace {

/// How many times greater than the changes of speed around it a jump must be.
constexpr double contrast = 3;
constexpr int neighbours = 5;

/// How much the speed changes from frame to frame, either side of these frames.
double roughnessAround(const Signal &signal, FrameRange frames)
{
    std::vector<double> bends;
    for (int away = 2; away < 2 + neighbours; ++away) {
        for (const int frame : {frames.first - away, frames.last + away}) {
            if (frame > 0 && frame + 1 < signal.count())
                bends.push_back((signal.step(frame) - signal.step(frame - 1)).norm());
        }
    }
    return bends.empty() ? 0 : quantile(std::move(bends), 0.7);
}

/// The lesser of the jumps into these frames and out of them; 0 unless they stand out, and the second undoes the first.
/// The frames are at neither end.
double jumpOf(const Signal &signal, FrameRange frames)
{
    const bool hasBefore = frames.first > 1;
    const bool hasAfter = frames.last + 2 < signal.count();
    if (!hasBefore && !hasAfter)
        return 0;
    const Sample in = signal.step(frames.first - 1);
    const Sample out = signal.step(frames.last);
    const Sample away = in - signal.step(hasBefore ? frames.first - 2 : frames.last + 1);
    const Sample back = out - signal.step(hasAfter ? frames.last + 1 : frames.first - 2);
    const double size = std::min(away.norm(), back.norm());
    const bool standsOut = away.dot(back) < -0.6 * away.norm() * back.norm() && (in - out).norm() > 1.4 * size &&
                           (in - out).norm() > 0.9 * std::max(away.norm(), back.norm()) &&
                           size > contrast * roughnessAround(signal, frames);
    return standsOut ? size : 0;
}

/// How far the frames get from the straight way between their neighbours.
double heightOf(const Signal &signal, FrameRange frames)
{
    const Sample &before = signal.samples[frames.first - 1];
    const Sample step = (signal.samples[frames.last + 1] - before) / (frames.count() + 1);
    double height = 0;
    for (int at = 0; at < frames.count(); ++at)
        height = std::max(height, (signal.samples[frames.first + at] - before - (at + 1) * step).norm());
    return height;
}

/// Whether the joint carries on between the two jumps as if they had not been, which no movement of a body does.
bool isOffset(const Signal &signal, FrameRange frames, double jump)
{
    const Sample in = signal.step(frames.first - 1);
    const Sample out = signal.step(frames.last);
    for (int frame = frames.first; frame < frames.last; ++frame) {
        if (contrast * (signal.step(frame) - (in + out) / 2).norm() > jump)
            return false;
    }
    return frames.count() > 1;
}

/// A first or last frame has only one jump to show, so that must be plainer.
bool isSpikeAtEnd(const Signal &signal, int frame, double least)
{
    const Sample own = signal.step(frame == 0 ? 0 : frame - 1);
    const Sample next = signal.step(frame == 0 ? 1 : frame - 2);
    return own.norm() > 3 * next.norm() &&
           (own - next).norm() > 2 * std::max(least, contrast * roughnessAround(signal, {frame, frame}));
}

/// Fills the frames, and adds a fault if that moves them by more than `least`.
void takeOut(const Subject &subject, Signal &signal, FrameRange frames, double least, Faults &faults)
{
    const std::vector<Sample> was(&signal.samples[frames.first], &signal.samples[frames.last] + 1);
    signal.fill(frames, subject.motion.fps);
    const auto turn = [&](const Sample &angles) {
        return kinematics::fromAngles(angles.head<3>(), subject.skeleton[signal.bone].axes.order);
    };
    double size = 0;
    for (int at = 0; at < frames.count(); ++at) {
        const Sample &now = signal.samples[frames.first + at];
        // Large changes of two angles do not add up as lengths do.
        size = std::max(size, signal.isAngles ? kinematics::toDegrees(turn(was[at]).angularDistance(turn(now)))
                                              : (was[at] - now).norm());
    }
    if (size > least)
        faults.push_back(signal.fault(subject, Kind::Spike, frames, size));
}

} // namespace

Faults findSpikes(const Subject &subject, const Options &options)
{
    Faults faults;
    const int count = subject.frameCount();
    if (count < 5)
        return faults;
    const int widest = std::clamp(subject.framesIn(0.04), 2, 12);
    // The longer it lasts, the further a real movement gets.
    const auto least = [&](int width) { return options.spike * (1 + 24 * width / subject.motion.fps); };
    const double leastJump = std::min(least(1), 1.5 * options.spike);
    // Only at a low rate can a movement pass for a spike, or hide one. Telling them apart takes all signals at once.
    std::vector<Signal> all;
    for (Signal signal : LoadedSignals(subject)) {
        const auto isSpike = [&](FrameRange frames) {
            const double jump = jumpOf(signal, frames);
            const bool isBrief = frames.count() <= widest;
            if (isBrief && jump > least(frames.count()))
                return true;
            // A smaller jump must have a telling shape, which takes frames on both sides to see.
            if (jump <= leastJump || frames.first < 2 || frames.last + 2 >= count)
                return false;
            return isOffset(signal, frames, jump) || (isBrief && heightOf(signal, frames) > least(frames.count()) &&
                                                      jump > 2 * contrast * roughnessAround(signal, frames));
        };
        const auto remove = [&](FrameRange frames) { takeOut(subject, signal, frames, options.spike, faults); };
        for (int first = 1; first + 1 < count; ++first) {
            if (first > 1 && (signal.step(first - 1) - signal.step(first - 2)).norm() <= leastJump)
                continue;
            for (int width = 1; width <= std::max(widest, 3) && first + width < count; ++width) {
                if (isSpike({first, first + width - 1})) {
                    remove({first, first + width - 1});
                    first += width;
                    break;
                }
            }
        }
        for (const int end : {0, count - 1}) {
            if (isSpikeAtEnd(signal, end, least(1)))
                remove({end, end});
        }
        if (subject.motion.fps < highRate)
            all.push_back(std::move(signal));
    }
    const std::vector<std::vector<FrameRange>> blips = blipsOf(subject, all, 1.3 * options.spike);
    for (std::size_t at = 0; at < all.size(); ++at) {
        for (const FrameRange blip : blips[at]) {
            // What is left of a spike that was taken out is no second one.
            const auto isNear = [&](const Fault &fault) {
                return all[at].has(fault) && overlap(fault.frames, {blip.first - 1, blip.last + 1});
            };
            if (std::ranges::none_of(faults, isNear))
                takeOut(subject, all[at], blip, options.spike, faults);
        }
    }
    for (const Signal &cleaned : all) {
        const auto isOwn = [&](const Fault &fault) { return cleaned.has(fault); };
        if (std::ranges::none_of(faults, isOwn))
            continue;
        const Signal signal = cleaned.loaded(subject);
        std::erase_if(faults,
                      [&](const Fault &fault) { return isOwn(fault) && isHabit(subject, signal, all, fault.frames); });
    }
    return faults;
}

void mendSpikes(Subject &subject, const Faults &faults, const Options &)
{
    for (Signal signal : LoadedSignals(subject)) {
        for (const Fault &fault : faults) {
            if (!signal.has(fault))
                continue;
            signal.fill(fault.frames, subject.motion.fps);
            signal.store(subject, fault.frames);
        }
    }
}

} // namespace marey::animation::repair
