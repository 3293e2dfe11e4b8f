#include "model/contacts/Slip.h"

#include "model/animation/Smooth.h"

#include <numeric>
#include <ranges>

namespace marey::animation {

namespace {

/// An adult's metres. A heel that is lifted further bears nothing.
constexpr double heelOff = 0.02;
/// A flat foot pivots if it turns by this many radians, at no less than this many a second.
constexpr double leastPivot = kinematics::toRadians(25);
constexpr double leastPivotSpeed = kinematics::toRadians(40);

/// In each of the stance's steps.
Positions movesOf(const BodyTracks &tracks, const Positions &point, FrameRange frames)
{
    Positions moves(frames.count() - 1);
    for (int frame = frames.first; frame < frames.last; ++frame)
        moves[frame - frames.first] = onGround(point[frame + 1] - point[frame]) - tracks.belt;
    return moves;
}

/// The moves of the point that the foot is on in each step. The points are chosen together, by Viterbi's method, as
/// those that move least and most evenly, with changes of point where two move alike. The slowest in each step alone
/// would pick its way through the noise, and holding it would shake the foot.
Positions rollingSlips(const BodyTracks &tracks, const Stance &stance)
{
    // Seconds: a change of velocity at a change of point costs as much as moving at that speed for this long.
    constexpr double changeTime = 0.05;
    const FootTrack &foot = tracks.feet[stance.side];
    // A paw has many toes, and a few of them will do.
    const int count = std::min(static_cast<int>(foot.points.size()), 8);
    const int steps = stance.frames.count() - 1;
    std::vector<Positions> moves;
    moves.reserve(count);
    for (int point = 0; point < count; ++point)
        moves.push_back(movesOf(tracks, foot.points[point], stance.frames));

    std::vector<double> costs(count);
    std::vector<double> before;
    std::vector<int> origins(static_cast<std::size_t>(steps) * count);
    for (int step = 0; step < steps; ++step) {
        before = costs;
        for (int point = 0; point < count; ++point) {
            const auto costFrom = [&](int origin) {
                const double change = (moves[point][step] - moves[origin][std::max(step - 1, 0)]).norm();
                return before[origin] + change * (origin == point ? 0.01 : changeTime) * tracks.fps;
            };
            const int origin = origins[step * count + point] =
                std::ranges::min(std::views::iota(0, count), {}, costFrom);
            const bool isOff = point == 0 && foot.heelLifts[stance.frames.first + step] > heelOff * tracks.scale;
            costs[point] = costFrom(origin) + moves[point][step].norm() + (isOff ? tracks.scale : 0);
        }
    }
    Positions slips(steps);
    int point = static_cast<int>(std::ranges::min_element(costs) - costs.begin());
    for (int step = steps - 1; step >= 0; --step) {
        slips[step] = moves[point][step];
        point = origins[step * count + point];
    }
    return slips;
}

/// Where the foot pivots, it may do so about any point from its heel to its toes, of which few are joints.
void allowPivots(const BodyTracks &tracks, const Stance &stance, int radius, Positions &slips)
{
    const FootTrack &foot = tracks.feet[stance.side];
    const int first = stance.frames.first;
    const Positions &toes = *std::ranges::max_element(
        foot.points, {}, [&](const Positions &point) { return (point[first] - foot.ankles()[first]).norm(); });
    const auto heading = [&](int step) { return headingOf(toes[first + step] - foot.ankles()[first + step]); };
    std::vector<double> turns(slips.size());
    for (int step = 0; step < std::ssize(turns); ++step)
        turns[step] =
            foot.heelLifts[first + step] < heelOff * tracks.scale ? wrapped(heading(step + 1) - heading(step)) : 0;
    turns = blurred(turns, radius);

    const auto isTurning = [&](int step) { return std::abs(turns[step]) * tracks.fps > leastPivotSpeed; };
    for (const FrameRange run : runsOf({0, static_cast<int>(turns.size()) - 1}, isTurning)) {
        if (std::abs(std::reduce(turns.begin() + run.first, turns.begin() + run.last + 1)) < leastPivot)
            continue;
        const FrameRange frames{first + run.first, first + run.last + 1};
        const Positions ofAnkle = movesOf(tracks, foot.ankles(), frames);
        const Positions ofToes = movesOf(tracks, toes, frames);
        // By least squares, from the ankle at 0 to the toes at 1, with the heel behind.
        double sum = 0;
        double squares = 1e-18;
        for (int at = 0; at < run.count(); ++at) {
            sum -= ofAnkle[at].dot(ofToes[at] - ofAnkle[at]);
            squares += (ofToes[at] - ofAnkle[at]).squaredNorm();
        }
        const double share = std::clamp(sum / squares, -0.45, 1.0);
        for (int at = 0; at < run.count(); ++at)
            slips[run.first + at] = ofAnkle[at] + share * (ofToes[at] - ofAnkle[at]);
    }
}

} // namespace

Positions slipOf(const BodyTracks &tracks, const Stance &stance)
{
    const int steps = stance.frames.count() - 1;
    Positions slips = rollingSlips(tracks, stance);
    allowPivots(tracks, stance, static_cast<int>(std::min<double>(0.04 * tracks.fps, steps)), slips);

    Positions slipped(steps + 1, Vector3::Zero());
    for (int step = 0; step < steps; ++step)
        slipped[step + 1] = slipped[step] + slips[step];
    return slipped;
}

double slideOf(const BodyTracks &tracks, const Stance &stance)
{
    double least = extentOf(slipOf(tracks, stance));
    Positions places(stance.frames.count());
    for (const Positions &point : tracks.feet[stance.side].points) {
        for (int at = 0; at < std::ssize(places); ++at)
            places[at] = onGround(point[stance.frames.first + at]) - at * tracks.belt;
        least = std::min(least, extentOf(places));
    }
    return least;
}

} // namespace marey::animation
