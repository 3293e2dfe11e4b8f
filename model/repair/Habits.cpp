#include "model/repair/Habits.h"

namespace marey::animation::repair {

namespace {

/// Degrees. No limb goes further and back in a tenth of a second, however often its markers swap.
constexpr double widestFlick = 60;

/// How far the frame is from halfway between those that are `reach` away.
Sample bumpAt(const Signal &signal, int frame, int reach)
{
    const auto at = [&](int other) { return signal.samples[std::clamp(other, 0, signal.count() - 1)]; };
    return at(frame) - (at(frame - reach) + at(frame + reach)) / 2;
}

/// The frames within five seconds at which the other joints pass through much the same poses as at `frame`.
std::vector<int> likeFrames(const Subject &subject, std::span<const Signal> all, int bone, int frame)
{
    const auto distance = [&](int a, int b) {
        double sum = 0;
        for (const Signal &signal : all) {
            if (signal.isTurn && signal.bone > subject.centre() && signal.bone != bone)
                sum += subject.levers[signal.bone] * (signal.samples[a] - signal.samples[b]).norm();
        }
        return sum;
    };
    const FrameRange span = widened({frame, frame}, subject.framesIn(0.1), subject.allFrames());
    const int before = frame - span.first;
    const int after = span.last - frame;
    const FrameRange seen = widened({frame, frame}, subject.framesIn(5), {before, subject.frameCount() - 1 - after});
    std::vector<double> misses(seen.count());
    for (int other = seen.first; other <= seen.last; ++other)
        misses[other - seen.first] = (distance(span.first, other - before) + distance(span.last, other + after)) / 2;

    // Nearer than half of the way that the body goes meanwhile.
    const double near = distance(span.first, span.last) / 2;
    std::vector<int> frames;
    for (const FrameRange run : runsOf({0, seen.count() - 1}, [&](int at) { return misses[at] < near; })) {
        const auto best = std::min_element(misses.begin() + run.first, misses.begin() + run.last + 1);
        if (const int other = seen.first + static_cast<int>(best - misses.begin());
            std::abs(other - frame) > span.count())
            frames.push_back(other);
    }
    return frames;
}

} // namespace

bool isHabit(const Subject &subject, const Signal &own, std::span<const Signal> all, FrameRange frames)
{
    const int reach = std::min(frames.count() / 2, 1) + 2;
    int peak = frames.first;
    for (int frame = frames.first; frame <= frames.last; ++frame)
        peak = bumpAt(own, frame, reach).norm() > bumpAt(own, peak, reach).norm() ? frame : peak;
    const Sample bump = bumpAt(own, peak, reach);
    if (bump.norm() > widestFlick)
        return false;

    const std::vector<int> others = likeFrames(subject, all, own.bone, peak);
    const auto recurs = [&](int other) {
        const auto isAlike = [&](int frame) { return bumpAt(own, frame, reach).dot(bump) > 0.5 * bump.squaredNorm(); };
        return !runsOf({other - 1, other + 1}, isAlike).empty();
    };
    const auto count = std::ranges::count_if(others, recurs);
    return count > 0 && 2 * count >= std::ssize(others);
}

} // namespace marey::animation::repair
