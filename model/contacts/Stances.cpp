#include "model/contacts/Stances.h"

#include "model/contacts/FootMotion.h"

namespace marey::animation {

namespace detector {

namespace {

/// A foot that is faster than this, in metres a second, is in a stride, however low it keeps.
constexpr double skateSpeed = 1.3;
/// Seconds. No jump lasts longer.
constexpr double longestFlight = 1.2;

/// Whether the other foot is so much stiller that it must be the one to carry the body.
bool isRelieved(const FootMotion &own, const FootMotion &other, int step)
{
    return other.mayBear[step] && other.speeds[step] < own.speeds[step] / 2;
}

/// The runs of steps in which a foot moves level under the body for longer than in any jump, with no help from the
/// other. It then carries the body, however unlike its rests that is.
std::vector<FrameRange> skatesOf(const BodyTracks &tracks, int side, const FootMotion &own, const FootMotion &other)
{
    const auto skates = [&](int step) {
        return own.speeds[step] > restSpeed / 2 && own.speeds[step] < skateSpeed && own.climbs[step] < restSpeed &&
               own.heights[step] < highestFloat && own.heights[step] - other.heights[step] < unevenness &&
               !isRelieved(own, other, step) && tracks.extension(side, step) > standing;
    };
    std::vector<FrameRange> runs = runsOf(tracks.allSteps(), skates);
    std::erase_if(runs, [&](FrameRange run) { return run.count() < tracks.framesIn(0.18) || isInFlight(tracks, run); });
    return runs;
}

/// The runs of steps in which a foot rests, or slides from one rest to the next without lifting.
std::vector<FrameRange> restsOf(const BodyTracks &tracks, const FootMotion &own, const FootMotion &other)
{
    std::vector<FrameRange> rests;
    const FrameRange all = tracks.allSteps();
    for (const FrameRange run : runsOf(all, [&](int step) { return own.mayBear[step]; }, tracks.framesIn(0.04) - 1)) {
        // A foot that skates never rests, and still carries the body unless the other one does.
        const double skating = 1.5 * quantileIn(own.speeds, run, 0.3);
        const auto isAtRest = [&](int step) {
            return own.climbs[step] < restSpeed &&
                   own.speeds[step] < std::max(restSpeed, isRelieved(own, other, step) ? 0 : skating);
        };
        const std::size_t known = rests.size();
        for (const FrameRange rest : runsOf(run, isAtRest)) {
            if (isInFlight(tracks, rest))
                continue;
            const FrameRange gap{rests.size() > known ? rests.back().last : rest.first, rest.first};
            const double lift = quantileIn(own.heights, gap, 1) - quantileIn(own.heights, gap, 0);
            if (rests.size() > known && (lift < 0.01 || gap.count() - 2 <= tracks.framesIn(0.1)))
                rests.back().last = rest.last;
            else
                rests.push_back(rest);
        }
    }
    // A foot that has only just landed when the take ends is still down then, however its last frames wander.
    const int brief = tracks.framesIn(0.1);
    const auto staysDown = [&](FrameRange rest, FrameRange whole) {
        return whole.count() <= brief && quantileIn(own.speeds, rest, 0) < slideSpeed / 2 &&
               quantileIn(own.heights, whole, 1) - quantileIn(own.heights, rest, 1) < 0.01;
    };
    if (!rests.empty() && staysDown(rests.back(), {rests.back().first, all.last}))
        rests.back().last = all.last;
    if (!rests.empty() && staysDown(rests.front(), {0, rests.front().last}))
        rests.front().first = 0;
    std::erase_if(rests, [&](FrameRange rest) {
        return rest.count() < tracks.framesIn(0.06) && rest.first > all.first && rest.last < all.last;
    });
    return rests;
}

/// Where no foot has been slow for longer than a jump lasts, a low one carries the body however fast it goes.
void allowGliding(const BodyTracks &tracks, std::array<FootMotion, 2> &feet)
{
    const auto isUnborne = [&](int step) { return !feet[0].mayBear[step] && !feet[1].mayBear[step]; };
    for (const FrameRange run : runsOf(tracks.allSteps(), isUnborne, tracks.framesIn(0.04) - 1)) {
        for (int step = run.first; run.count() > longestFlight * tracks.fps && step <= run.last; ++step) {
            for (FootMotion &foot : feet)
                foot.isSlow[step] = foot.mayBear[step] = foot.mayGlide[step];
        }
    }
}

/// Whether the foot keeps to the ground in the few steps between two rests, however fast it goes.
bool isSkid(const BodyTracks &tracks, const FootMotion &foot, FrameRange steps)
{
    return steps.count() <= tracks.framesIn(0.3) &&
           quantileIn(foot.heights, steps, 1) - quantileIn(foot.heights, steps, 0) < 0.015;
}

/// Those of both feet, in rising start.
std::vector<Stance> runsOfBoth(const std::array<FrameMask, 2> &isDown)
{
    std::vector<Stance> runs;
    for (int side = 0; side < 2; ++side) {
        for (const FrameRange run : isDown[side].runs())
            runs.push_back({side, run});
    }
    std::ranges::stable_sort(runs, {}, [](const Stance &run) { return run.frames.first; });
    return runs;
}

/// Unless the body is in the air, some foot carries it: the rests on either side of a gap are made to meet.
void closeGaps(const BodyTracks &tracks, const std::array<FootMotion, 2> &feet, std::array<FrameMask, 2> &isDown)
{
    const auto doubt = [&](const Stance *rest, int step, int edge) {
        const FootMotion *foot = rest ? &feet[rest->side] : nullptr;
        const bool bears = foot && foot->isSlow[step] && foot->heights[step] < foot->heights[edge] + unevenness;
        // A foot that is still high is the less likely to be down.
        return bears ? foot->speeds[step] + 20 * std::max(foot->heights[step] - foot->heights[edge], 0.0)
                     : std::numeric_limits<double>::infinity();
    };
    const std::vector<Stance> rests = runsOfBoth(isDown);
    const Stance *before = nullptr;
    for (std::size_t at = 0; at <= rests.size(); ++at) {
        const Stance *after = at < rests.size() ? &rests[at] : nullptr;
        const int end = before ? before->frames.last : -1;
        const int start = after ? after->frames.first : tracks.frameCount - 1;
        int last = end;
        int first = start;
        const bool isHop = end + 1 < start && isInFlight(tracks, {end + 1, start - 1});
        if (!isHop && before && after && before->side == after->side && end + 1 < start &&
            isSkid(tracks, feet[after->side], {end, start}))
            last = start - 1;
        while (last + 1 < first && !isHop) {
            const double onwards = doubt(before, last + 1, end);
            const double backwards = doubt(after, first - 1, start);
            if (std::isinf(std::min(onwards, backwards)))
                break;
            (onwards < backwards ? last : first) += onwards < backwards ? 1 : -1;
        }
        if (last + 1 == first && before)
            isDown[before->side].set({end, last});
        if (last + 1 == first && after)
            isDown[after->side].set({first, start});
        if (after && (!before || after->frames.last > before->frames.last))
            before = after;
    }
}

} // namespace

} // namespace detector

std::vector<Stance> detectStances(const BodyTracks &tracks)
{
    using namespace detector;
    if (tracks.frameCount < 2)
        return {};
    std::array feet{FootMotion(tracks, 0), FootMotion(tracks, 1)};
    allowGliding(tracks, feet);
    std::array isDown{FrameMask(tracks.frameCount - 1), FrameMask(tracks.frameCount - 1)};
    for (int side = 0; side < 2; ++side) {
        for (const FrameRange steps : restsOf(tracks, feet[side], feet[1 - side]))
            isDown[side].set(steps);
        for (const FrameRange steps : skatesOf(tracks, side, feet[side], feet[1 - side]))
            isDown[side].set(steps);
    }
    closeGaps(tracks, feet, isDown);
    liftOwnMoves(tracks, feet, isDown);

    std::vector<Stance> stances = runsOfBoth(isDown);
    // The top of a slow step is no stance, if the other foot is down throughout.
    std::erase_if(stances, [&](const Stance &stance) {
        const bool isInside = stance.frames.first > 0 && stance.frames.last < tracks.frameCount - 2;
        return isInside && stance.frames.count() < tracks.framesIn(0.12) &&
               runsOf(
                   widened(stance.frames, 1, tracks.allSteps()),
                   [&](int step) { return !isDown[1 - stance.side][step]; })
                   .empty();
    });
    // From steps to the frames at their ends.
    for (Stance &stance : stances)
        ++stance.frames.last;
    return stances;
}

std::array<FrameMask, 2> plantedFrames(const std::vector<Stance> &stances, int frameCount)
{
    std::array planted{FrameMask(frameCount), FrameMask(frameCount)};
    for (const auto &[side, frames] : stances)
        planted[side].set(frames);
    return planted;
}

} // namespace marey::animation
