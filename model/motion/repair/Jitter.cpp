#include "model/motion/Smooth.h"
#include "model/motion/repair/Butterworth.h"
#include "model/motion/repair/Joints.h"

namespace marey::motion::repair {

namespace {

/// The eye minds noise far more than a steady error of the same size.
constexpr double jitterWeight = 5;

/// Cycles a frame, above which there is only noise.
double noiseBand(double fps)
{
    return std::min(15 / fps, 0.35);
}

/// For each sample, how far it is from the slow motion, scaled so that white noise would show its whole size.
std::vector<double> noiseOf(std::span<const Sample> samples, const std::vector<Sample> &slow, double fps)
{
    const double share = 0.93 * std::sqrt(1 - 2 * noiseBand(fps));
    std::vector<double> noise(samples.size());
    for (std::size_t at = 0; at < noise.size(); ++at)
        noise[at] = (samples[at] - slow[at]).norm() / share;
    return noise;
}

void findIn(const Subject &subject, const Signal &signal, double threshold, Faults &faults)
{
    const double fps = subject.take.fps;
    const int count = signal.count();
    const int radius = std::max(subject.framesIn(0.15), 4);
    const std::vector<Sample> slow = lowPassed(signal.samples, noiseBand(fps));
    const std::vector<double> noise = noiseOf(signal.samples, slow, fps);

    // At a low rate, a brisk movement has a share in the highest frequencies too.
    std::vector<double> allowed(count);
    for (int frame = 0; frame < count; ++frame) {
        const int next = std::max(frame, 1);
        allowed[frame] = threshold + 0.15 * std::min(1.0, std::pow(30 / fps, 2)) * (slow[next] - slow[next - 1]).norm();
    }
    allowed = blurred(allowed, radius);

    // Most of the frames around must be noisy, so that an impact or a spike does not count.
    const auto lasting = [&](double share, int bridge) {
        std::vector<int> before(count + 1);
        for (int frame = 0; frame < count; ++frame)
            before[frame + 1] = before[frame] + (noise[frame] > share * allowed[frame] ? 1 : 0);
        const auto isNoisy = [&](int frame) {
            const int first = std::max(frame - radius, 0);
            const int end = std::min(frame + radius + 1, count);
            return 2 * (before[end] - before[first]) > end - first;
        };
        return runsOf(subject.allFrames(), isNoisy, bridge);
    };
    std::vector<FrameRange> cores = lasting(1, 1);
    std::erase_if(cores, [&](FrameRange core) { return core.count() < radius; });
    for (const FrameRange run : lasting(0.5, 2 * radius)) {
        if (std::ranges::none_of(cores, [&](FrameRange core) { return overlap(core, run); }))
            continue;
        double sum = 0;
        for (int frame = run.first; frame <= run.last; ++frame)
            sum += noise[frame] * noise[frame];
        faults.push_back(signal.fault(subject, Kind::Jitter, run, std::sqrt(sum / run.count())));
        faults.back().severity *= jitterWeight;
    }
}

/// The cutoff, in cycles a frame, that leaves the least error by Stein's unbiased estimate, if the noise is white.
double bestCutoff(std::span<const Sample> samples, FrameRange judged, double fps)
{
    const std::vector<double> noise = noiseOf(samples, lowPassed(samples, noiseBand(fps)), fps);
    double power = 0;
    for (int at = judged.first; at <= judged.last; ++at)
        power += noise[at] * noise[at];

    std::pair best{std::numeric_limits<double>::infinity(), 0.0};
    for (int step = 0; step < 8; ++step) {
        const double cutoff = 0.7 * noiseBand(fps) * std::pow(0.8, step);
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
    const auto widened = [&](int by) {
        return FrameRange{std::max(frames.first - by, 0), std::min(frames.last + by, signal.count() - 1)};
    };
    const int fade = subject.framesIn(0.1);
    const FrameRange seen = widened(subject.framesIn(1));
    const std::span<const Sample> samples(&signal.samples[seen.first], seen.count());
    const double fps = subject.take.fps;
    const std::vector<Sample> slow = lowPassed(
        samples, options.cutoff ? *options.cutoff / fps
                                : bestCutoff(samples, {frames.first - seen.first, frames.last - seen.first}, fps));
    const FrameRange changed = widened(fade);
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
    if (subject.frameCount() < 9)
        return faults;
    for (const Signal &signal : signalsOf(subject))
        findIn(subject, signal, options.jitter, faults);
    return faults;
}

void mendJitter(Subject &subject, const Faults &faults, const Options &options)
{
    for (Signal &signal : signalsOf(subject)) {
        for (const Fault &fault : faults) {
            if (signal.has(fault))
                smoothSignal(subject, signal, fault.frames, options);
        }
    }
}

void smooth(Subject &subject, FrameRange frames, const Options &options)
{
    for (Signal &signal : signalsOf(subject))
        smoothSignal(subject, signal, frames, options);
}

} // namespace marey::motion::repair
