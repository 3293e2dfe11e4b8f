#include "model/animation/Smooth.h"
#include "model/contacts/Slip.h"
#include "model/repair/feet/Feet.h"

namespace marey::animation::repair {

namespace {

using Holds = std::span<const FootPlan::Hold>;

/// Seconds over which a foot's correction dies away in the air, and over which the correction's speed does.
constexpr double fadeTime = 0.5;
constexpr double coastTime = 0.16;
/// For an adult, in metres: how far under and over the floor a settled foot may be. The play keeps the noise of the
/// toes out of the leg.
constexpr double sinkage = 0.0015;
constexpr double clearance = 0.0025;
/// A foot that is within this many of an adult's metres of lying flat is set down by its lowest point.
constexpr double rockingPlay = 0.025;
/// A step of fewer seconds, or of fewer of an adult's metres, has no room to change a correction in.
constexpr double briefestStep = 0.15;
constexpr double shortestStep = 0.12;

FrameRange framesOf(Holds holds)
{
    return {holds.front().stance.frames.first, holds.back().stance.frames.last};
}

/// Sets the moves over the ground through these stances, unchanged in the steps between them and as small as they can
/// be. False, with nothing set, if that is not within the limit.
bool stick(const Subject &subject, const BodyTracks &tracks, Holds holds, double maxMove, Moves &moves)
{
    const FrameRange all = framesOf(holds);
    Moves own(1, Vector3::Zero());
    for (const auto &[stance, sticks, settles] : holds) {
        const Vector3 start = own.back();
        own.resize(stance.frames.last - all.first + 1, start);
        const Positions slipped = sticks ? slipOf(tracks, stance) : Positions();
        for (std::size_t at = 0; at < slipped.size(); ++at)
            own[stance.frames.first - all.first + at] = start - slipped[at];
    }
    Eigen::AlignedBox3d box;
    for (const Vector3 &move : own)
        box.extend(move);
    if (subject.maxMoveFor(box.diagonal().norm() / 2) > maxMove)
        return false;
    std::ranges::transform(own, moves.begin() + all.first,
                           [&](const Vector3 &move) -> Vector3 { return move - box.center(); });
    return true;
}

/// Sets the moves over the ground in the stances, and returns the runs of frames that it has set.
std::vector<FrameRange> stickAll(const Subject &subject, const BodyTracks &tracks, Holds holds, double maxMove,
                                 Moves &moves)
{
    const auto isFullStep = [&](const FootPlan::Hold &from, const FootPlan::Hold &to) {
        const Positions &ankles = tracks.feet[from.stance.side].ankles();
        const int steps = to.stance.frames.first - from.stance.frames.last;
        const Vector3 way = ankles[to.stance.frames.first] - ankles[from.stance.frames.last] - steps * tracks.belt;
        return steps >= briefestStep * tracks.fps && way.norm() >= shortestStep * tracks.scale;
    };
    std::vector<FrameRange> runs;
    while (!holds.empty()) {
        const auto last = std::ranges::adjacent_find(holds, isFullStep);
        const Holds group(holds.begin(), last == holds.end() ? last : last + 1);
        holds = holds.subspan(group.size());
        if (stick(subject, tracks, group, maxMove, moves)) {
            runs.push_back(framesOf(group));
            continue;
        }
        for (const FootPlan::Hold &hold : group) {
            stick(subject, tracks, {&hold, 1}, maxMove, moves);
            runs.push_back(hold.stance.frames);
        }
    }
    return runs;
}

/// Carries the moves on from each run into the swings beside it, and fades them out there. With `coasts`, they keep
/// their speed at first.
void release(const Subject &subject, const std::vector<FrameRange> &runs, bool coasts, Moves &moves)
{
    const auto fadeFrom = [&](FrameRange run, int direction, int room) {
        const int edge = direction > 0 ? run.last : run.first;
        const Vector3 speed =
            coasts && run.count() > 1 ? Vector3(moves[edge] - moves[edge - direction]) : Vector3::Zero();
        const double fade = std::min<double>(room, fadeTime * subject.motion.fps);
        const double coast = std::min<double>(room, coastTime * subject.motion.fps);
        for (int away = 1, frame = edge + direction; away < fade && frame >= 0 && frame < subject.frameCount();
             ++away, frame += direction)
            moves[frame] +=
                ease(away, fade, 0) * moves[edge] + away * std::pow(std::max(1 - away / coast, 0.0), 2) * speed;
    };
    constexpr int endless = std::numeric_limits<int>::max();
    for (std::size_t at = 0; at < runs.size(); ++at) {
        fadeFrom(runs[at], -1, at > 0 ? runs[at].first - runs[at - 1].last : endless);
        fadeFrom(runs[at], 1, at + 1 < runs.size() ? runs[at + 1].first - runs[at].last : endless);
    }
}

/// The moves up and down that set the foot on the floor in the stances that settle.
Moves settled(const Subject &subject, const FootTrack &foot, Holds holds)
{
    Moves moves(subject.frameCount(), Vector3::Zero());
    std::vector<FrameRange> runs;
    for (const auto &[stance, sticks, settles] : holds) {
        const FrameRange frames = runs.emplace_back(stance.frames);
        if (!settles)
            continue;
        const auto first = foot.heights.begin() + frames.first;
        const std::vector<double> calm = blurred(std::vector(first, first + frames.count()), subject.framesIn(0.03));
        for (int at = 0; at < frames.count(); ++at)
            moves[frames.first + at].y() =
                std::clamp(calm[at], 0.0,
                           std::max(clearance * subject.scale,
                                    foot.soleBelow(frames.first + at) - rockingPlay * subject.scale)) -
                calm[at];
    }
    release(subject, runs, false, moves);
    return blurred(moves, static_cast<int>(0.02 * subject.motion.fps));
}

/// Lifts the foot over the floor in the frames that are `cleared`, and wherever the moves would have sunk it.
void clearFloor(const Subject &subject, const FootTrack &foot, const FrameMask &cleared, Moves &moves)
{
    std::vector<double> needs(subject.frameCount());
    for (int frame = 0; frame < subject.frameCount(); ++frame) {
        const double least = cleared[frame] ? 0 : std::min(foot.heights[frame], 0.0);
        needs[frame] = std::max(least - sinkage * subject.scale - foot.heights[frame] - moves[frame].y(), 0.0);
    }
    needs = envelope(needs, subject.framesIn(0.035));
    for (int frame = 0; frame < subject.frameCount(); ++frame)
        moves[frame].y() += needs[frame];
}

/// Makes the last move the first, in the foot's longest swing.
void closeLoop(const Subject &subject, const std::vector<FrameRange> &runs, Moves &moves)
{
    FrameRange swing{0, runs.front().first};
    for (std::size_t at = 0; at < runs.size(); ++at) {
        const FrameRange next{runs[at].last, at + 1 < runs.size() ? runs[at + 1].first : subject.frameCount() - 1};
        swing = next.count() > swing.count() ? next : swing;
    }
    if (swing.count() <= subject.framesIn(briefestStep))
        return;
    const Vector3 gap = onGround(moves.front() - moves.back());
    for (int frame = 0; frame < subject.frameCount(); ++frame)
        moves[frame] += (ease(frame, swing.first, swing.last) - 0.5) * gap;
}

} // namespace

Moves footMoves(const Subject &subject, const BodyTracks &tracks, const FootPlan &plan, int side)
{
    std::vector<FootPlan::Hold> holds = plan.holds;
    std::erase_if(holds, [&](const FootPlan::Hold &hold) { return hold.stance.side != side; });
    Moves moves(subject.frameCount(), Vector3::Zero());
    const std::vector<FrameRange> runs = stickAll(subject, tracks, holds, plan.maxMove, moves);
    release(subject, runs, true, moves);
    if (plan.isLoop && !runs.empty())
        closeLoop(subject, runs, moves);
    std::ranges::transform(moves, settled(subject, tracks.feet[side], holds), moves.begin(), std::plus<Vector3>());
    clearFloor(subject, tracks.feet[side], plan.cleared[side], moves);

    if (plan.easedFeet.any(subject.allFrames())) {
        const std::vector<double> weights = envelope(plan.easedFeet.weights(), subject.framesIn(0.01));
        const Moves calm = blurred(moves, subject.framesIn(0.02));
        for (int frame = 0; frame < subject.frameCount(); ++frame)
            moves[frame] += weights[frame] * (calm[frame] - moves[frame]);
    }
    return moves;
}

} // namespace marey::animation::repair
