#include "model/sources/retarget/Grounding.h"

#include "model/animation/Smooth.h"
#include "model/sources/retarget/Poser.h"

namespace marey::animation::retarget {

namespace {

/// An adult's metres. A joint that bears weight and is no higher than this is on the floor.
constexpr double onFloor = 0.25;
/// Seconds.
constexpr double longestFlight = 1.5;

/// A stance is while a foot bears weight. It is seen to be down for as long as some point of it rests there.
void widen(const BodyTracks &tracks, int side, std::vector<Hold> &holds)
{
    const FootTrack &foot = tracks.feet[side];
    const auto rests = [&](int frame, int end) {
        const FrameRange around = widened({frame, frame}, 1, tracks.allFrames());
        const auto isStill = [&](const Positions &point) {
            return ((point[around.last] - point[around.first]) / (around.count() - 1) - tracks.belt).norm() *
                       tracks.fps <
                   0.25 * tracks.scale;
        };
        return std::abs(frame - end) <= tracks.framesIn(0.2) &&
               std::abs(foot.heights[frame] - foot.heights[end]) < 0.015 * tracks.scale &&
               std::ranges::any_of(foot.points, isStill);
    };
    for (std::size_t at = 0; at < holds.size(); ++at) {
        FrameRange &frames = holds[at].frames;
        const auto [first, last] = frames;
        // A step between two keeps its time.
        const int earliest = at > 0 ? holds[at - 1].frames.last + tracks.framesIn(0.15) : 0;
        const int latest =
            at + 1 < holds.size() ? holds[at + 1].frames.first - tracks.framesIn(0.15) : tracks.frameCount - 1;
        while (frames.first > earliest && rests(frames.first - 1, first))
            --frames.first;
        while (frames.last < latest && rests(frames.last + 1, last))
            ++frames.last;
    }
}

/// A keyed foot that is no further from the floor, in metres, is on it. A toy's feet are large for its legs.
double touchOf(const BodyTracks &tracks)
{
    const FootTrack &foot = tracks.feet[0];
    return std::max(0.06 * tracks.scale, 0.15 * (foot.points.back()[0] - foot.ankles()[0]).norm());
}

/// Whether a keyed foot neither slides nor changes its height in a stance, and is on the floor or carries the body.
bool trulyStands(const BodyTracks &tracks, const Stance &stance)
{
    const auto [side, frames] = stance;
    const FootTrack &foot = tracks.feet[side];
    double slip = 0;
    for (int frame = frames.first; frame < frames.last; ++frame) {
        const auto stepOf = [&](const Positions &point) {
            return onGround(point[frame + 1] - point[frame] - tracks.belt).norm();
        };
        slip += stepOf(*std::ranges::min_element(foot.points, {}, stepOf));
    }
    const auto heightAt = [&](double share) { return quantileIn(foot.heights, frames, share) / tracks.scale; };
    const bool carries = tracks.extension(side, (frames.first + frames.last) / 2) > 0.6;
    return slip < 0.08 * tracks.scale + 1.5 * tracks.surgeIn(frames) && heightAt(0.8) - heightAt(0.2) < 0.025 &&
           (carries || std::abs(heightAt(0.5)) * tracks.scale < touchOf(tracks));
}

/// Adds a glide wherever the foot is on the floor, and well clear of its holds.
void addGlides(const BodyTracks &tracks, int side, double scale, std::vector<Hold> &holds)
{
    const FootTrack &foot = tracks.feet[side];
    const double touch = touchOf(tracks);
    // Brief pauses in a glide are no steps.
    const auto held = std::transform_reduce(holds.begin(), holds.end(), 0, std::plus(),
                                            [](const Hold &hold) { return hold.frames.count(); });
    if (2 * held < std::ranges::count_if(foot.heights, [&](double height) { return height < touch / 2; }))
        holds.clear();
    FrameMask isTaken(tracks.frameCount);
    for (const Hold &hold : holds)
        isTaken.set(widened(hold.frames, tracks.framesIn(0.25), tracks.allFrames()));
    for (const FrameRange run :
         runsOf(tracks.allFrames(), [&](int frame) { return !isTaken[frame] && foot.heights[frame] < touch; })) {
        if (quantileIn(foot.heights, run, 0.25) < -touch)
            continue;
        Hold &hold = holds.emplace_back(run);
        for (int frame = run.first; frame <= run.last; ++frame)
            hold.glide.push_back(scale * std::max(foot.heights[frame] - 0.4 * touch, 0.0));
    }
    std::ranges::sort(holds, {}, [](const Hold &hold) { return hold.frames.first; });
}

/// By frame: the metres by which the pelvis should rise, times their weight; and that weight.
struct Votes {
    std::vector<double> sums;
    std::vector<double> weights;
};

/// A knee or the seat that is down has the say over the feet.
Votes votesOfRests(const Body &body, const Holds &holds, const Motion &motion)
{
    Votes votes{std::vector<double>(motion.frameCount), std::vector<double>(motion.frameCount)};
    const HumanoidMap &parts = body.figure.body();
    for (const Support &rest : holds.rests) {
        const bool isKnee = rest.part == Support::Part::Knee;
        const Limb &leg = parts.legs[rest.side];
        for (int frame = rest.frames.first; frame <= rest.frames.last; ++frame) {
            const ModelPose model(body.figure.skeleton(), motion.pose(frame));
            const int bone = isKnee ? leg.middle : parts.hips;
            const Hull *hull = body.hullOf(bone);
            const double thickness =
                !hull ? rest.height
                      : hull->reach(isKnee ? Vector3::UnitZ() : model.rotations[bone].conjugate() * Vector3(0, -1, 0));
            const double weight =
                4 * ease((std::min(frame - rest.frames.first, rest.frames.last - frame) + 1) / (0.25 * motion.fps));
            votes.sums[frame] += weight * (thickness - model.positions[bone].y());
            votes.weights[frame] += weight;
        }
    }
    return votes;
}

std::vector<double> risesOf(std::span<const LimbPlan> plans, Votes votes, double fps)
{
    const int count = static_cast<int>(votes.sums.size());
    for (const LimbPlan &plan : plans)
        plan.voteOnRise(votes.sums, votes.weights);
    std::vector<double> rises(count);
    for (int frame = 0; frame < count; ++frame)
        rises[frame] = votes.weights[frame] > 0 ? votes.sums[frame] / votes.weights[frame] : 0;
    bridge(rises, runsOf({0, count - 1}, [&](int frame) { return votes.weights[frame] > 0; }), fps, longestFlight / 2,
           0.0);
    const int radius = framesIn(0.08, fps, count);
    rises = blurred(rises, radius);

    std::vector<double> excess(count);
    for (const LimbPlan &plan : plans)
        plan.limitRise(rises, excess);
    excess = envelope(excess, radius);
    for (int frame = 0; frame < count; ++frame)
        rises[frame] -= excess[frame];
    return rises;
}

/// A head that is longer than the arms would go through the floor in a handstand, so the body is lifted over it.
void clearHead(const Body &body, const Holds &holds, Motion &motion, WorkerPool &pool)
{
    const int head = body.figure.body().head;
    const Hull *hull = body.hullOf(head);
    if (!hull || !holds.staysAbove || (holds.hands[0].empty() && holds.hands[1].empty()))
        return;
    std::vector<double> freedoms(motion.frameCount, 1);
    for (const std::vector<Hold> &own : holds.feet) {
        for (const Hold &hold : own)
            std::fill_n(freedoms.begin() + hold.frames.first, hold.frames.count(), 0);
    }
    std::vector<double> lifts(motion.frameCount);
    forEachFrame(pool, body.figure, motion, [&](int frame, Poser &poser) {
        poser.pose(frame);
        const ModelPose &model = poser.model;
        const double depth =
            hull->reach(model.rotations[head].conjugate() * Vector3(0, -1, 0)) - model.positions[head].y();
        lifts[frame] =
            std::max(depth, 0.0) * ease((model.positions[0] - model.positions[head]).normalized().y(), 0.1, 0.5);
    });
    const int radius = framesIn(0.08, motion.fps, motion.frameCount);
    lifts = envelope(lifts, radius);
    freedoms = blurred(freedoms, radius);
    for (int frame = 0; frame < motion.frameCount; ++frame)
        motion.translations[0].set(frame, motion.translations[0][frame] +
                                              ease(freedoms[frame], 0.5, 1.0) * lifts[frame] * Vector3::UnitY());
}

/// A leg that cannot bend is seldom just as long as the way to its footprint, so the body stands on whichever is lower.
void standOnStiffLegs(const Body &body, const Holds &holds, Motion &motion)
{
    std::vector<double> grounds(motion.frameCount, HUGE_VAL);
    for (const std::vector<Hold> &own : holds.feet) {
        for (const Hold &hold : own) {
            for (int frame = hold.frames.first; frame <= hold.frames.last; ++frame)
                grounds[frame] = std::min(grounds[frame], hold.ground);
        }
    }
    std::vector<double> rises(motion.frameCount, -HUGE_VAL);
    Points points;
    forEachPose(body.figure.skeleton(), motion, [&](int frame, const ModelPose &model) {
        for (int side = 0; side < 2; ++side) {
            const Limb &leg = body.figure.body().legs[side];
            body.feet[side].place(turnsOf(leg, model), points);
            rises[frame] =
                std::max(rises[frame], grounds[frame] - model.positions[leg.end].y() - points.col(1).minCoeff());
        }
    });
    bridge(rises, runsOf({0, motion.frameCount - 1}, [&](int frame) { return std::isfinite(grounds[frame]); }),
           motion.fps, longestFlight / 2, 0.0);
    rises = blurred(rises, static_cast<int>(0.03 * motion.fps));
    for (int frame = 0; frame < motion.frameCount; ++frame)
        motion.translations[0].set(frame, motion.translations[0][frame] + rises[frame] * Vector3::UnitY());
}

} // namespace

Holds::Holds(const Footwork &footwork, double scale, const Quaternion &turn, bool isKeyed)
    : belt(scale * (turn * footwork.tracks.belt))
{
    for (std::size_t at = 0; at < footwork.stances.size(); ++at) {
        const Stance &stance = footwork.stances[at];

        if (isKeyed && !trulyStands(footwork.tracks, stance))
            continue;
        const bool hasOwnGround =
            isKeyed ? std::abs(footwork.heights[at]) > touchOf(footwork.tracks) : footwork.hasOwnGround[at];
        feet[stance.side].push_back({stance.frames, hasOwnGround ? scale * footwork.heights[at] : 0});
    }
    const BodyTracks &tracks = footwork.tracks;
    const auto isDeep = [&](const Vector3 &point) { return point.y() < tracks.floor - 0.2 * tracks.scale; };
    for (int side = 0; side < 2; ++side) {
        widen(tracks, side, feet[side]);
        if (isKeyed)
            addGlides(tracks, side, scale, feet[side]);
        staysAbove = staysAbove && std::ranges::none_of(tracks.feet[side].ankles(), isDeep) &&
                     std::ranges::none_of(tracks.hands[side], isDeep);
    }
    for (Support support : footwork.supports) {
        if (std::abs(support.height) > onFloor * footwork.tracks.scale)
            continue;
        support.height *= scale;
        std::vector<Hold> &hand = hands[support.side];
        if (support.part != Support::Part::Hand)
            rests.push_back(support);
        else if (hand.empty() || hand.back().frames.last < support.frames.first)
            hand.push_back({support.frames});
    }
}

void ground(const Body &body, const Holds &holds, Motion &motion, WorkerPool &pool)
{
    std::vector<LimbPlan> plans;
    plans.reserve(4);
    for (int limb = 0; limb < 4; ++limb)
        plans.emplace_back(body, limb < 2, limb % 2, (limb < 2 ? holds.feet : holds.hands)[limb % 2], holds.belt,
                           holds.staysAbove, motion.fps, motion.frameCount);
    forEachFrame(pool, body.figure, motion, [&](int frame, Poser &poser) {
        poser.pose(frame);
        for (LimbPlan &plan : plans)
            plan.record(frame, poser.model);
    });
    pool.runOrThrow(2, [&](int side) { plans[side].settle(); });

    const Votes rests = votesOfRests(body, holds, motion);

    // Where the shin moves the sole, each solution shows better how it will lie.
    for (int rounds = plans[0].followsShin() || plans[1].followsShin() ? 3 : 1; rounds-- > 0;) {
        pool.runOrThrow(static_cast<int>(plans.size()), [&](int at) { plans[at].pin(); });
        const std::vector<double> rises = risesOf(plans, rests, motion.fps);
        std::array<bool, 4> isMoved{};
        pool.runOrThrow(static_cast<int>(plans.size()),
                        [&](int at) { isMoved[at] = plans[at].nearsGround() && plans[at].swing(rises); });
        forEachFrame(pool, body.figure, motion, [&](int frame, Poser &poser) {
            poser.read(frame);
            poser.local.translations[0].y() += rises[frame];
            for (std::size_t at = 0; at < plans.size(); ++at) {
                if (isMoved[at])
                    plans[at].plant(frame, poser.local, poser.model);
            }
            if (rounds == 0)
                poser.write(frame, motion);
        });
    }
    if (std::ranges::any_of(body.figure.body().legs, [&](const Limb &leg) { return body.figure.isStiff(leg); }))
        standOnStiffLegs(body, holds, motion);
    clearHead(body, holds, motion, pool);
}

} // namespace marey::animation::retarget
