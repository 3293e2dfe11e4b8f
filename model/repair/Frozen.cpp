#include "model/animation/Smooth.h"
#include "model/repair/Joints.h"
#include "model/repair/Signal.h"

namespace marey::animation::repair {

namespace {

/// Degrees in a frame, for all joints together. No sensor holds as still.
constexpr double noStep = 2e-3;
/// Degrees a second, below which a stop is no surprise.
constexpr double leastSpeed = 5;
/// Degrees that one joint must catch up by, and that it must if it has no reason to rest.
constexpr double leastCatchUp = 3;
constexpr double leastOddCatchUp = 0.5;

/// Frames that repeat the one before them.
struct Freeze {
    FrameRange frames;
    /// The motion went on unseen, and jumps to catch up. Otherwise it only paused.
    bool catchesUp = false;
    double jump = 0;
};

std::vector<Freeze> freezesIn(const std::vector<double> &steps, double fps)
{
    const int count = static_cast<int>(steps.size());
    const auto step = [&](int at) { return at >= 0 && at < count ? steps[at] : 0; };
    // A keyed hold is eased into and out of.
    const auto isAbrupt = [&](int at, int outwards) {
        return at < 0 || at >= count ||
               (step(at) > std::max(leastSpeed / fps, 20 * noStep) && step(at) > 0.6 * step(at + outwards));
    };
    std::vector<Freeze> freezes;
    for (const FrameRange run : runsOf({0, count - 1}, [&](int at) { return steps[at] < noStep; })) {
        const double jump = step(run.last + 1);
        const double after = step(run.last + 2);
        const bool catchesUp =
            run.first > 0 && jump > 0 && (after < noStep || jump > 1.4 * std::min(after, step(run.first - 1)));
        const bool isPose = run.count() > fps && !catchesUp;
        const bool stopsDead = isAbrupt(run.first - 1, -1) || (run.first > 0 && jump > 3 * after && after > noStep);
        if (run.count() < count && !isPose && stopsDead && isAbrupt(run.last + 1, 1))
            freezes.push_back({{run.first + 1, run.last + 1}, catchesUp, std::max(jump, step(run.first - 1))});
    }
    return freezes;
}

/// The body is frozen when its joints are, even if it is still carried along.
std::vector<Freeze> freezesOfBody(const Subject &subject)
{
    std::vector<Signal> all = signalsOf(subject);
    if (std::ranges::count(all, true, &Signal::isTurn) > 3)
        std::erase_if(all, [](const Signal &signal) { return !signal.isTurn; });
    const int count = subject.frameCount();
    std::vector<double> steps(count - 1);
    // Two frames either side of a turning point are alike too.
    std::vector<bool> turnsBack(count, true);
    for (const Signal &unloaded : all) {
        const Signal signal = unloaded.loaded(subject);
        for (int frame = 0; frame + 1 < count; ++frame) {
            steps[frame] += signal.step(frame).squaredNorm();
            if (frame >= 2 && turnsBack[frame])
                turnsBack[frame] =
                    (signal.step(frame - 2) + signal.step(frame)).norm() <= 0.2 * signal.step(frame).norm() + noStep;
        }
    }
    for (double &step : steps)
        step = std::sqrt(step);
    std::vector<Freeze> freezes = freezesIn(steps, subject.motion.fps);
    std::erase_if(freezes, [&](const Freeze &freeze) {
        const int frame = freeze.frames.first;
        // Exporters often repeat a take's first frame or its last, which interrupts nothing.
        return freeze.frames.count() == 1 && (frame < 2 || frame + 1 == count || turnsBack[frame]);
    });
    return freezes;
}

/// Whether a joint that is otherwise never still holds a pose short of its limit, and leaves it with a jolt. A keyed
/// hold is left gently, or at the speed that then lasts.
bool isOddHold(const Subject &subject, const Signal &signal, const std::vector<double> &steps, FrameRange frames)
{
    const int count = static_cast<int>(steps.size());
    const auto within = [&](double seconds) {
        const int reach = subject.framesIn(seconds);
        return FrameRange{std::max(frames.first - 1 - reach, 0), std::min(frames.last + reach, count - 1)};
    };
    if (runsOf(within(0.5), [&](int at) { return steps[at] < noStep; }).size() > 1)
        return false;
    const Sample jump = signal.step(frames.last);
    const Sample next = signal.step(frames.last + 1);
    // Less of the same step is only a hold that ends between two frames.
    const Sample jolt = jump - std::clamp(jump.dot(next) / (next.squaredNorm() + 1e-12), 0.0, 1.0) * next;
    if (jolt.norm() < std::max(leastOddCatchUp, 0.4 * next.norm()))
        return false;
    // A joint against its limit is never on the other side of it, but for a spike.
    const auto isBehind = [&](int frame) {
        return (signal.samples[frame] - signal.samples[frames.last]).dot(jump.normalized()) < -leastOddCatchUp;
    };
    return std::ranges::any_of(runsOf(within(5), isBehind), [](FrameRange run) { return run.count() > 3; });
}

/// Whether the step from this frame is soon taken back.
bool startsSpike(const Signal &signal, int frame)
{
    const Sample jump = signal.step(frame);
    const auto undoes = [&](int at) { return (signal.step(at) + jump).norm() < 0.3 * jump.norm(); };
    return !runsOf({frame + 1, std::min(frame + 3, signal.count() - 2)}, undoes).empty();
}

/// A joint may well rest, as against a limit, but it then has nothing to catch up.
std::vector<Freeze> freezesOfJoint(const Subject &subject, const Signal &signal)
{
    std::vector<double> steps(signal.count() - 1);
    for (int frame = 0; frame + 1 < signal.count(); ++frame)
        steps[frame] = signal.step(frame).norm();
    const int count = static_cast<int>(steps.size());
    std::vector<Freeze> freezes;
    for (const FrameRange run : runsOf({0, count - 1}, [&](int at) { return steps[at] < noStep; })) {
        const FrameRange frames{run.first + 1, run.last + 1};
        if (run.first == 0 || frames.count() < std::max(3, subject.framesIn(0.04)) || frames.last + 1 >= count)
            continue;
        const double jump = steps[frames.last];
        const double after = steps[frames.last + 1];
        const bool leaps = after >= noStep && jump >= std::max(leastCatchUp, 4 * after);
        if (!startsSpike(signal, frames.last) && (leaps || isOddHold(subject, signal, steps, frames)))
            freezes.push_back({frames, true, std::max(jump, steps[run.first - 1])});
    }
    return freezes;
}

/// Spreads the frames around a pause over it. Returns those that change.
FrameRange stretchOver(Signal &signal, FrameRange pause)
{
    const int margin = 2 * pause.count() + 1;
    const FrameRange window{std::max(pause.first - 1 - margin, 0), std::min(pause.last + margin, signal.count() - 1)};
    std::vector<Sample> distinct(signal.samples.begin() + window.first, signal.samples.begin() + pause.first);
    distinct.insert(distinct.end(), signal.samples.begin() + pause.last + 1, signal.samples.begin() + window.last + 1);
    const int last = static_cast<int>(distinct.size()) - 1;
    const double slope = std::min(window.count() - 1.0, 1.5 * last);
    for (int frame = window.first; last > 0 && frame <= window.last; ++frame) {
        const double at = hermite<double>(0, slope, last, slope, (frame - window.first) / (window.count() - 1.0));
        const int before = std::clamp(static_cast<int>(at), 0, last - 1);
        signal.samples[frame] = distinct[before] + (at - before) * (distinct[before + 1] - distinct[before]);
    }
    return window;
}

void mend(Subject &subject, Signal &signal, const Freeze &freeze)
{
    FrameRange frames = freeze.frames;
    if ((signal.samples[frames.last] - signal.samples[frames.first - 1]).norm() > noStep * frames.count())
        return;
    if (!freeze.catchesUp) {
        frames = stretchOver(signal, frames);
    } else if (frames.last + 2 < signal.count() && signal.step(frames.last + 1).norm() > 0) {
        signal.fill(frames, subject.motion.fps);
    } else {
        // The next frame is repeated too, so it tells no speed.
        const Sample step = signal.step(frames.last) / (frames.count() + 1);
        for (int frame = frames.first; frame <= frames.last; ++frame)
            signal.samples[frame] = signal.samples[frame - 1] + step;
    }
    signal.store(subject, frames);
}

/// Adds the freezes, with those in quick succession as one.
void report(const Subject &subject, int bone, const std::vector<Freeze> &freezes, Faults &faults)
{
    const std::size_t known = faults.size();
    for (const Freeze &freeze : freezes) {
        if (faults.size() == known || freeze.frames.first - faults.back().frames.last > subject.framesIn(0.1) + 1)
            faults.push_back({Kind::Frozen, bone, freeze.frames, 0, Unit::Frames});
        Fault &fault = faults.back();
        fault.frames.last = freeze.frames.last;
        fault.size += freeze.frames.count();
        fault.retimes = fault.retimes || !freeze.catchesUp;
        fault.severity = std::max(fault.severity, subject.turnFault(Kind::Frozen, bone, {}, freeze.jump).severity);
    }
}

bool isAmong(const Freeze &freeze, int bone, const Faults &faults)
{
    return std::ranges::any_of(
        faults, [&](const Fault &fault) { return fault.bone == bone && overlap(fault.frames, freeze.frames); });
}

} // namespace

Faults findFrozen(const Subject &subject, const Options &)
{
    Faults faults;
    report(subject, subject.centre(), freezesOfBody(subject), faults);
    const Faults ofBody = faults;
    for (const Signal &signal : LoadedSignals(subject)) {
        std::vector<Freeze> own = freezesOfJoint(subject, signal);
        std::erase_if(own, [&](const Freeze &freeze) { return isAmong(freeze, subject.centre(), ofBody); });
        report(subject, signal.bone, own, faults);
    }
    return faults;
}

void mendFrozen(Subject &subject, const Faults &faults, const Options &)
{
    std::vector<Freeze> ofBody = freezesOfBody(subject);
    std::erase_if(ofBody, [&](const Freeze &freeze) { return !isAmong(freeze, subject.centre(), faults); });
    for (Signal signal : LoadedSignals(subject)) {
        for (const Freeze &freeze : ofBody)
            mend(subject, signal, freeze);
        for (const Freeze &freeze : freezesOfJoint(subject, signal)) {
            if (isAmong(freeze, signal.bone, faults))
                mend(subject, signal, freeze);
        }
    }
}

} // namespace marey::animation::repair
