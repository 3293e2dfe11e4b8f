#include "model/animation/Smooth.h"
#include "model/repair/Bursts.h"
#include "model/repair/Butterworth.h"
#include "model/repair/Habits.h"
#include "model/repair/Joints.h"

namespace marey::animation::repair {

namespace {

/// The eye minds noise far more than a steady error of the same size.
constexpr double jitterWeight = 5;

/// Cycles a frame. Above the first there is only a sensor's hiss; above the second, also the shaking of flesh and
/// markers, of which every capture has some.
double hissBand(double fps)
{
    return std::min(30 / fps, 0.33);
}

double shakeBand(double fps)
{
    return std::min(14 / fps, 0.33);
}

std::vector<Sample> highPassed(std::span<const Sample> samples, double cutoff)
{
    std::vector<Sample> rest(samples.begin(), samples.end());
    for (int pass = 0; pass < 2; ++pass)
        std::ranges::transform(rest, lowPassed(rest, cutoff), rest.begin(),
                               [](const Sample &all, const Sample &slow) -> Sample { return all - slow; });
    return rest;
}

/// For each sample, the size of what lies above the cutoff, scaled so that white noise would show its whole size.
std::vector<double> noiseOf(std::span<const Sample> samples, double cutoff)
{
    constexpr int bins = 64;
    double share = 0;
    for (int bin = 0; bin < bins; ++bin) {
        const double ratio =
            std::tan(std::numbers::pi * cutoff) / std::tan(std::numbers::pi * (bin + 0.5) / (2 * bins));
        share += std::pow(1 + std::pow(ratio, 4), -4) / bins;
    }
    std::vector<double> noise(samples.size());
    std::ranges::transform(highPassed(samples, cutoff), noise.begin(),
                           [&](const Sample &rest) { return rest.norm() / std::sqrt(share); });
    return noise;
}

/// For each frame, the noise in the worse band as a multiple of what is allowed there.
std::vector<double> excessOf(const Signal &signal, double fps, double threshold, int radius,
                             const std::vector<bool> &isSuspect)
{
    // A brisk movement has a share in the highest frequencies too, above all at a low rate.
    const std::vector<Sample> slow = lowPassed(signal.samples, shakeBand(fps) / 2);
    std::vector<double> briskness(signal.count());
    for (int frame = 0; frame < signal.count(); ++frame) {
        const int middle = std::clamp(frame, 1, signal.count() - 2);
        briskness[frame] = (slow[middle - 1] - 2 * slow[middle] + slow[middle + 1]).norm();
    }
    briskness = blurred(briskness, radius);

    // At a low rate, the shaking of a healthy capture has no band of its own.
    const double crowding = std::clamp(60 / fps, 1.0, 1.9);
    std::vector<double> excess = noiseOf(signal.samples, hissBand(fps));
    const std::vector<double> shake = noiseOf(signal.samples, shakeBand(fps));
    for (int frame = 0; frame < signal.count(); ++frame) {
        const double allowed = isSuspect[frame] ? 0.75 * threshold + 0.05 * briskness[frame]
                                                : crowding * threshold + 0.7 * briskness[frame];
        excess[frame] = std::max(excess[frame], shake[frame] / 4) / allowed;
    }
    return excess;
}

Fault faultIn(const Subject &subject, const Signal &signal, const std::vector<double> &noise, FrameRange frames)
{
    double sum = 0;
    for (int frame = frames.first; frame <= frames.last; ++frame)
        sum += noise[frame] * noise[frame];
    Fault fault = signal.fault(subject, Kind::Jitter, frames, std::sqrt(sum / frames.count()));
    fault.severity *= jitterWeight;
    return fault;
}

/// For a low rate: adds the bursts that are not among the faults yet, and takes out what is only a habit.
void reviseAtLowRate(const Subject &subject, double threshold, Faults &faults)
{
    std::vector<Signal> all = signalsOf(subject);
    for (Signal &signal : all)
        signal = signal.loaded(subject);
    const std::vector<std::vector<FrameRange>> bursts = burstsOfNoise(subject, all, 1.25 * threshold);
    for (std::size_t at = 0; at < all.size(); ++at) {
        if (bursts[at].empty())
            continue;
        const std::vector<double> noise = noiseOf(all[at].samples, shakeBand(subject.motion.fps));
        for (const FrameRange burst : bursts[at]) {
            const auto known = std::ranges::find_if(
                faults, [&](const Fault &fault) { return all[at].has(fault) && overlap(fault.frames, burst); });
            if (known == faults.end())
                faults.push_back(faultIn(subject, all[at], noise, burst));
        }
    }
    // One quick flick makes the frames around it look noisy.
    std::erase_if(faults, [&](const Fault &fault) {
        const Signal &own = *std::ranges::find_if(all, [&](const Signal &signal) { return signal.has(fault); });
        return fault.frames.count() <= std::max(subject.framesIn(0.5), 15) && isHabit(subject, own, all, fault.frames);
    });
}

/// In the frames that are suspect, it takes less to convict.
void findIn(const Subject &subject, const Signal &signal, double threshold, const std::vector<bool> &isSuspect,
            Faults &faults)
{
    const int count = signal.count();
    const int radius = std::max(subject.framesIn(0.17), 6);
    // The noise of three rings adds up.
    const double rings = signal.isTurn && !signal.isAngles ? 1.3 : 1;
    const std::vector<double> excess = excessOf(signal, subject.motion.fps, rings * threshold, radius, isSuspect);

    // Most of the frames around must be noisy, so that an impact or a spike does not count.
    const auto lasting = [&](double level, int bridge) {
        std::vector<int> before(count + 1);
        for (int frame = 0; frame < count; ++frame)
            before[frame + 1] = before[frame] + (excess[frame] > level ? 1 : 0);
        const auto isNoisy = [&](int frame) {
            const int first = std::max(frame - radius, 0);
            const int end = std::min(frame + radius + 1, count);
            return 2 * (before[end] - before[first]) > std::max(end - first, 7 * radius / 4);
        };
        return runsOf(subject.allFrames(), isNoisy, bridge);
    };
    std::vector<FrameRange> cores = lasting(1, 1);
    std::erase_if(cores, [&](FrameRange core) { return core.count() < radius; });
    if (cores.empty())
        return;
    const std::vector<double> noise = noiseOf(signal.samples, shakeBand(subject.motion.fps));
    for (FrameRange run : lasting(0.6, subject.framesIn(0.6))) {
        if (std::ranges::none_of(cores, [&](FrameRange core) { return overlap(core, run); }))
            continue;
        // So near an end there are too few frames to acquit.
        run = {run.first <= radius ? 0 : run.first, run.last + radius >= count - 1 ? count - 1 : run.last};
        faults.push_back(faultIn(subject, signal, noise, run));
    }
}

/// The cutoff, in cycles a frame, that leaves the least error by Stein's unbiased estimate, if the noise is white.
double bestCutoff(std::span<const Sample> samples, FrameRange judged, double fps)
{
    const std::vector<double> noise = noiseOf(samples, shakeBand(fps));
    double power = 0;
    for (int at = judged.first; at <= judged.last; ++at)
        power += noise[at] * noise[at];

    std::pair best{std::numeric_limits<double>::infinity(), 0.0};
    for (int step = 0; step < 8; ++step) {
        const double cutoff = 0.7 * shakeBand(fps) * std::pow(0.8, step);
        const std::vector<Sample> slow = lowPassed(samples, cutoff);
        // 2.2 times the cutoff is the weight that the filter gives a sample in its own result.
        double risk = 2 * power * 2.2 * cutoff;
        for (int at = judged.first; at <= judged.last; ++at)
            risk += (samples[at] - slow[at]).squaredNorm();
        best = std::min(best, {risk, cutoff});
    }
    return best.second;
}

void smoothSignal(Subject &subject, Signal &signal, FrameRange frames, const Options &options)
{
    const int fade = subject.framesIn(0.1);
    const FrameRange seen = widened(frames, subject.framesIn(1), subject.allFrames());
    const std::span<const Sample> samples(&signal.samples[seen.first], seen.count());
    const double fps = subject.motion.fps;
    const std::vector<Sample> slow = lowPassed(
        samples, options.cutoff ? *options.cutoff / fps
                                : bestCutoff(samples, {frames.first - seen.first, frames.last - seen.first}, fps));
    const FrameRange changed = widened(frames, fade, subject.allFrames());
    for (int frame = changed.first; frame <= changed.last; ++frame) {
        const double share = ease(std::max(frames.first - frame, frame - frames.last), fade + 1, fade / 2.0);
        signal.samples[frame] += share * (slow[frame - seen.first] - signal.samples[frame]);
    }
    signal.store(subject, changed);
}

} // namespace

Faults findJitter(const Subject &subject, const Options &options)
{
    Faults faults;
    if (subject.frameCount() < 16)
        return faults;
    const LoadedSignals all(subject);
    std::vector<bool> isSuspect(subject.frameCount());
    for (const Signal &signal : all)
        findIn(subject, signal, options.jitter, isSuspect, faults);

    // Where half of the joints jitter, those that move too briskly to tell most likely do too.
    std::vector<int> noisy(subject.frameCount());
    for (const Fault &fault : faults) {
        for (int frame = fault.frames.first; frame <= fault.frames.last; ++frame)
            isSuspect[frame] = 2 * ++noisy[frame] >= std::max<int>(8, static_cast<int>(all.size()));
    }
    if (std::ranges::count(isSuspect, true) > 0) {
        faults.clear();
        for (const Signal &signal : all)
            findIn(subject, signal, options.jitter, isSuspect, faults);
    }
    if (subject.motion.fps < highRate)
        reviseAtLowRate(subject, options.jitter, faults);
    return faults;
}

void mendJitter(Subject &subject, const Faults &faults, const Options &options)
{
    for (Signal signal : LoadedSignals(subject)) {
        for (const Fault &fault : faults) {
            if (signal.has(fault))
                smoothSignal(subject, signal, fault.frames, options);
        }
    }
}

void smooth(Subject &subject, FrameRange frames, const Options &options)
{
    for (Signal signal : LoadedSignals(subject))
        smoothSignal(subject, signal, frames, options);
}

} // namespace marey::animation::repair
