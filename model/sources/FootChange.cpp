#include "model/sources/FootChange.h"

#include "model/animation/Runs.h"
#include "model/animation/Smooth.h"

namespace marey::animation {

namespace {

/// A change starts and ends at multiples of one over this.
constexpr int changeGrain = 12;
/// In legs' lengths: a gap that nobody sees a foot slide over, and the least and the most that it is lifted to cross
/// another.
constexpr double unseenGap = 0.003;
constexpr Interval stepLifts{0.02, 0.07};

/// One way to make the change, and what it costs in units of one step more.
struct ChangeOption {
    FootChange change;
    double cost = 0;
};

/// What keeps one motion's foot under the blended hips: the same throughout each contact, and nothing at that motion's
/// own end.
std::vector<Vector3> contactShifts(const FootInFade &foot, int motion)
{
    const int last = static_cast<int>(foot.samples.size()) - 1;
    std::vector<FrameRange> holds =
        runsOf({0, last}, [&](int at) { return at == 0 || at == last || foot.samples[at].isPlanted[motion]; });
    const auto shiftOf = [&](FrameRange hold) {
        const bool isAtOwnEnd = motion == 0 ? hold.first == 0 : hold.last == last;
        return isAtOwnEnd ? Vector3::Zero() : foot.samples[(hold.first + hold.last) / 2].carried[motion];
    };
    std::vector<Vector3> shifts(last + 1);
    for (std::size_t number = 0; number < holds.size(); ++number) {
        const FrameRange hold = holds[number];
        const FrameRange next = holds[std::min(number + 1, holds.size() - 1)];
        for (int at = hold.first; at <= std::max(hold.last, next.first); ++at)
            shifts[at] = shiftOf(hold) +
                         (at > hold.last ? ease(at, hold.last, next.first) : 0) * (shiftOf(next) - shiftOf(hold));
    }
    return shifts;
}

ChangeOption optionFor(const FootInFade &foot, const std::array<std::vector<Vector3>, 2> &shifts, Interval when,
                       bool mayStep, double seconds)
{
    const int last = static_cast<int>(foot.samples.size()) - 1;
    const FrameRange window{static_cast<int>(when.min * last), static_cast<int>(when.max * last)};
    const auto gapAt = [&](int at) {
        return Vector3(foot.samples[at].places[1] + shifts[1][at] - foot.samples[at].places[0] - shifts[0][at]);
    };
    ChangeOption option{{when}};

    double gap = 0;
    double grounded = 0;
    for (int at = window.first; at <= window.last; ++at) {
        gap += onGround(gapAt(at)).norm() / foot.legLength / window.count();
        grounded += foot.samples[at].isPlanted[2 * at < window.first + window.last ? 0 : 1] ? 1.0 / window.count() : 0;
    }
    const bool steps = mayStep && gap > unseenGap;
    const double lift =
        steps ? foot.legLength * std::sqrt(grounded) * std::lerp(stepLifts.min, stepLifts.max, ease(gap / 0.5)) : 0;

    double stray = 0;
    double hardest = 0;
    std::array<Vector3, 2> before{Vector3::Zero(), Vector3::Zero()};
    option.change.detours.reserve(last + 1);
    for (int at = 0; at <= last; ++at) {
        const FootInFade::Sample &sample = foot.samples[at];
        const double share = static_cast<double>(at) / last;
        const double weight = option.change.weight(share);
        const double u = std::clamp((share - when.min) / (when.max - when.min), 0.0, 1.0);
        const Vector3 &detour =
            option.change.detours.emplace_back(shifts[0][at] + weight * (shifts[1][at] - shifts[0][at]) +
                                               lift * std::pow(4 * u * (1 - u), 2) * Vector3::UnitY());
        const bool isChanging = u > 0 && u < 1;
        option.change.isPlanted.push_back(isChanging ? !steps && sample.isPlanted[0] && sample.isPlanted[1]
                                                     : sample.isPlanted[u > 0 ? 1 : 0]);

        // Against where it is under the hips in the two motions.
        const Vector3 between = sample.places[1] - sample.places[0];
        const Vector3 off = detour + (weight - ease(share)) * between - sample.carried[0] -
                            ease(share) * (sample.carried[1] - sample.carried[0]);
        stray += onGround(off).squaredNorm() / (last + 1);
        const Vector3 added = weight * gapAt(at) + lift * std::pow(4 * u * (1 - u), 2) * Vector3::UnitY();
        if (at > 1 && isChanging)
            hardest += (added - 2 * before[1] + before[0]).squaredNorm() / window.count();
        before = {before[1], added};
    }
    const double acceleration = std::sqrt(hardest) * std::pow(last / seconds, 2) / foot.legLength;
    option.cost = grounded * (steps ? 1 : 150 * std::max(0.0, gap - unseenGap / 2)) +
                  30 * stray / (foot.legLength * foot.legLength) + std::pow(acceleration / 25, 2);
    return option;
}

std::vector<ChangeOption> optionsFor(const FootInFade &foot, double seconds)
{
    const std::array shifts{contactShifts(foot, 0), contactShifts(foot, 1)};
    std::vector<ChangeOption> options;
    for (int from = 0; from < changeGrain; ++from) {
        for (int to = from + 2; to <= changeGrain; ++to) {
            for (const bool mayStep : {false, true})
                options.push_back(
                    optionFor(foot, shifts, {1.0 * from / changeGrain, 1.0 * to / changeGrain}, mayStep, seconds));
        }
    }
    std::ranges::stable_sort(options, {}, &ChangeOption::cost);
    return options;
}

} // namespace

double FootChange::weight(double share) const
{
    return ease(share, when.min, when.max);
}

std::array<FootChange, 2> FootChange::plan(const std::array<FootInFade, 2> &feet, double seconds)
{
    // For each second with both feet off the ground, where neither motion has that.
    constexpr double hopCost = 60;
    const std::size_t count = feet[0].samples.size();
    const std::array options{optionsFor(feet[0], seconds), optionsFor(feet[1], seconds)};
    std::vector<bool> flies(count);
    for (std::size_t at = 0; at < count; ++at) {
        for (int motion = 0; motion < 2; ++motion)
            flies[at] = flies[at] || !(feet[0].samples[at].isPlanted[motion] || feet[1].samples[at].isPlanted[motion]);
    }

    std::array best{&options[0].front(), &options[1].front()};
    double least = std::numeric_limits<double>::infinity();
    for (const ChangeOption &left : options[0]) {
        for (const ChangeOption &right : options[1]) {
            double cost = left.cost + right.cost;
            for (std::size_t at = 0; at < count && cost < least; ++at)
                cost += flies[at] || left.change.isPlanted[at] || right.change.isPlanted[at]
                            ? 0
                            : hopCost * seconds / static_cast<double>(count);
            best = cost < least ? std::array{&left, &right} : best;
            least = std::min(least, cost);
        }
    }
    return {best[0]->change, best[1]->change};
}

} // namespace marey::animation
