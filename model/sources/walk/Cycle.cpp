#include "model/sources/walk/Cycle.h"

#include "model/sources/walk/Postures.h"

#include <algorithm>

namespace marey::animation {

namespace {

/// Seconds, from a sprint to a very slow walk.
constexpr plugin::Interval cycleTimes{0.25, 4};

/// The most that the ends of a cycle may differ, against how far its poses differ half a cycle apart.
constexpr double worstSeam = 0.35;
constexpr int mostStartsTried = 1500;

std::optional<FrameRange> wholeCycle(const Postures &poses)
{
    const FrameRange all{0, poses.count() - 1};
    if (all.count() < 5)
        return std::nullopt;
    const double missing = poses.framesToClose();
    const double slack = 0.5 + 0.03 * all.count();
    // A coarse clip that stops a frame short is a frame's movement from closed.
    const double step = missing > 0.5 ? poses.squaredDistance(0, 1) : 0;
    if (missing < -slack || missing > 1 + slack ||
        poses.squaredDistance(0, all.last) > worstSeam * worstSeam * poses.spread(all) + 2 * step)
        return std::nullopt;
    return FrameRange{0, missing > 0.5 ? all.last + 1 : all.last};
}

/// How badly the ends differ, with the frames a little either side so that velocities count.
double seamOf(const Postures &poses, FrameRange frames, int side)
{
    const int before = std::min(side, frames.first);
    const int after = std::min(side, poses.count() - 1 - frames.last);
    const double sum = poses.squaredDistance(frames.first - before, frames.last - before) +
                       poses.squaredDistance(frames.first, frames.last) +
                       poses.squaredDistance(frames.first + after, frames.last + after);
    return std::sqrt(sum / (3 * poses.spread(frames)));
}

constexpr double ruledOut = std::numeric_limits<double>::infinity();

/// From each of many starts, finds the stretch of these seconds for which `cost(frames, side)` is least, and calls
/// `take` with it and its cost. `side` is as for seamOf.
template <typename Cost, typename Take>
void forEachStart(const Postures &poses, double fps, plugin::Interval times, const Cost &cost, const Take &take)
{
    const int shortest = std::max(4, static_cast<int>(times.min * fps));
    const int longest = static_cast<int>(std::ceil(times.max * fps));
    const int side = std::max(1, static_cast<int>(0.05 * fps));
    for (int first = 0; first < poses.count(); first += 1 + poses.count() / mostStartsTried) {
        FrameRange best;
        double least = ruledOut;
        for (int last = first + shortest; last < std::min(poses.count(), first + longest + 1); ++last) {
            if (const double own = cost(FrameRange{first, last}, side); own < least) {
                best = {first, last};
                least = own;
            }
        }
        if (least < ruledOut)
            take(best, least);
    }
}

/// The best of those.
template <typename Cost>
std::optional<FrameRange> cheapest(const Postures &poses, double fps, plugin::Interval times, const Cost &cost)
{
    std::optional<FrameRange> best;
    double least = ruledOut;
    forEachStart(poses, fps, times, cost, [&](FrameRange frames, double own) {
        best = own < least ? frames : best;
        least = std::min(least, own);
    });
    return best;
}

/// How many steps the frames hold: forwards or backwards, or to the side if that is where they go.
int stepsIn(const Postures &poses, FrameRange frames)
{
    const int passes = poses.passes(frames);
    const int sideSteps = poses.sideSteps(frames);
    if (passes == sideSteps || sideSteps == 0 || sideSteps > 3)
        return passes;
    const Vector3 travel = poses.travel(frames);
    const bool isInPlace = travel.norm() < 0.15 * poses.legLength();
    return (isInPlace ? passes == 0 : std::abs(travel.x()) > std::abs(travel.z())) ? sideSteps : passes;
}

/// How much the speed changes in and around the frames, against that speed.
double unsteadiness(const Postures &poses, FrameRange frames)
{
    const int half = frames.count() / 2;
    const double stride = poses.travel(frames).norm();
    double change = 0;
    for (const int by : {-half, half}) {
        if (frames.first + by >= 0 && frames.last + by < poses.count())
            change = std::max(change, std::abs(poses.travel({frames.first + by, frames.last + by}).norm() - stride));
    }
    return change / (stride + 0.3 * poses.legLength());
}

} // namespace

Result<> requireLegs(const HumanoidMap &body)
{
    if (body.hasLegs() && body.hips != noBone)
        return {};
    return Diagnostic{"the motion has no legs: no joints are known to be the hips, and both thighs, knees and ankles"};
}

std::vector<FoundCycle> findCycles(const Skeleton &skeleton, const Motion &motion)
{
    const Postures poses(skeleton, motion);
    const FrameRange all{0, poses.count() - 1};
    const int steps = stepsIn(poses, all);
    if (const std::optional<FrameRange> whole = wholeCycle(poses);
        whole && steps >= 1 && steps <= (poses.passes(all) == steps ? 2 : 3))
        return {{*whole, poses.travel(all) * motion.fps / all.last}};

    std::vector<FoundCycle> found;
    forEachStart(
        poses, motion.fps, cycleTimes,
        [&](FrameRange frames, int side) {
            const double seam = stepsIn(poses, frames) == 2 ? seamOf(poses, frames, side) : worstSeam;
            // A cycle from a bend would limp on the straight.
            const double bend = std::abs(poses.turn(frames));
            return seam < worstSeam ? seam + 0.2 * bend * std::max(1.0, bend) + 0.3 * unsteadiness(poses, frames)
                                    : ruledOut;
        },
        [&](FrameRange frames, double cost) {
            found.push_back({frames, poses.travel(frames) * motion.fps / (frames.count() - 1), cost});
        });
    std::ranges::stable_sort(found, {}, &FoundCycle::cost);
    return found;
}

Result<FrameRange> findCycle(const Skeleton &skeleton, const Motion &motion)
{
    if (const Result<> legs = requireLegs(skeleton.humanoid); !legs)
        return legs.error();
    const std::vector<FoundCycle> found = findCycles(skeleton, motion);
    if (found.empty())
        return Diagnostic{
            "the motion has no cycle: nowhere do a left step and a right step bring it back to the same pose"};
    return found.front().frames;
}

Result<FrameRange> findRepeat(const Skeleton &skeleton, const Motion &motion)
{
    if (Result<FrameRange> gait = findCycle(skeleton, motion); gait || !requireLegs(skeleton.humanoid))
        return gait;
    const Postures poses(skeleton, motion);
    const double all = poses.spread();
    const std::optional<FrameRange> whole = wholeCycle(poses);
    // A take that closes is kept whole unless a part of it repeats all but exactly.
    const double worst = whole ? 0.05 : worstSeam;
    std::optional<FrameRange> best = cheapest(poses, motion.fps, {cycleTimes.min, 6}, [&](FrameRange frames, int side) {
        // It must hold the action, and not a pause in it.
        const double share = std::sqrt(poses.spread(frames) / all);
        const double seam = share > 0.4 ? seamOf(poses, frames, side) : worst;
        if (seam >= worst)
            return ruledOut;
        // A pause closes at any length, so the rhythm must also hold into the next cycle, or the last.
        double offBeat = 0;
        for (const int quarters : {1, 2, 3}) {
            const int ahead = frames.count() * quarters / 4;
            const int by = frames.last + ahead < poses.count() ? ahead : -ahead;
            offBeat += frames.first + by < 0
                           ? 0.2
                           : std::sqrt(poses.squaredDistance(frames.first + by, frames.last + by) / all);
        }
        return seam + 0.1 * offBeat + 0.01 * frames.count() / motion.fps + std::max(0.0, 0.8 - share);
    });
    best = best ? best : whole;
    // An idle never repeats, but it stirs so little that any long stretch can be closed.
    if (const double seconds = poses.count() / motion.fps; !best && all < 0.01 * poses.size())
        best = cheapest(poses, motion.fps, {std::min(3.0, 0.7 * seconds), 8}, [&](FrameRange frames, int side) {
            return seamOf(poses, frames, side) * std::sqrt(poses.spread(frames));
        });
    if (!best)
        return Diagnostic{"the motion has no cycle: nowhere does it come back to the same pose"};
    return *best;
}

bool stopsAFrameShort(const Skeleton &skeleton, const Motion &motion)
{
    const Postures poses(skeleton, motion);
    const int last = poses.count() - 1;
    return last > 4 && poses.framesToClose() > 0.5 &&
           poses.squaredDistance(0, last) < 2 * (poses.squaredDistance(0, 1) + poses.squaredDistance(last - 1, last));
}

} // namespace marey::animation
