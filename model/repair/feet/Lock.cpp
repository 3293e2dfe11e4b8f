// Near straight, a knee turns by degrees for each millimetre that its leg is shortened. So the body goes along with its
// straight legs, each knee's bend is corrected only smoothly, and the foot's height takes up what that leaves.
#include "model/animation/Smooth.h"
#include "model/contacts/Planter.h"
#include "model/contacts/Stances.h"
#include "model/repair/feet/Feet.h"
#include "model/repair/feet/Whittaker.h"

#include <map>

namespace marey::animation::repair {

namespace {

using kinematics::toRadians;
using kinematics::TwoBones;

/// A knee is made no straighter than this, unless it was captured so, and keeps half of any greater bend.
constexpr double leastBend = toRadians(9);
/// An adult's metres by which a foot may fall short of the floor before the body comes down for it.
constexpr double shortfall = 0.004;
/// Hertz up to which a straight leg's length follows what is wanted, and up to which its knee's bend does. A bent leg
/// is three times as quick.
constexpr double plantedCutoff = 8;
constexpr double swingCutoff = 4;
constexpr double easedCutoff = 2;
constexpr double straightCutoff = 4;

/// One leg in each frame.
struct LegWork {
    Moves moves;
    std::vector<TwoBones> bones;
    /// From 0 to 1: how much of the body it carries.
    std::vector<double> loads;
    /// Hertz up to which its length follows what is wanted.
    std::vector<double> cutoffs;
    /// From the hip to the ankle, as captured.
    Positions spans;

    Vector3 wanted(int frame, const Moves &body) const { return spans[frame] + moves[frame] - body[frame]; }
    double furthest(int frame) const
    {
        return std::max(spans[frame].norm(), bones[frame].reach(std::max(leastBend, bones[frame].bend() / 2)));
    }
    /// 1 for a leg that is all but straight, and 0 for a well bent one.
    double straightness(int frame) const { return ease(std::abs(bones[frame].bend()), toRadians(55), toRadians(20)); }
};

using Legs = std::array<LegWork, 2>;

/// From 0 where one of the chosen supports bears, to 1 a quarter of a second away.
template <typename Predicate>
std::vector<double> freedomFrom(const Footwork &work, const Predicate &isChosen)
{
    FrameMask bears(work.tracks.frameCount);
    for (const Support &support : work.supports) {
        if (isChosen(support))
            bears.set(support.frames);
    }
    std::vector<double> freedom = bears.weights();
    if (bears.any(work.tracks.allFrames()))
        freedom = envelope(freedom, work.tracks.framesIn(0.15));
    std::ranges::transform(freedom, freedom.begin(), [](double weight) { return 1 - weight; });
    return freedom;
}

Legs legsOf(const Subject &subject, const Footwork &work, const BodyTracks &tracks, const FootPlan &plan,
            const Planter &planter)
{
    Legs legs;
    const std::array<FrameMask, 2> planted = plantedFrames(work.stances, subject.frameCount());
    for (int side = 0; side < 2; ++side) {
        LegWork &leg = legs[side];
        const FootTrack &foot = tracks.feet[side];
        leg.moves = footMoves(subject, tracks, plan, side);
        const std::vector<double> freedom =
            freedomFrom(work, [&](const Support &one) { return one.part == Support::Part::Knee && one.side == side; });
        for (int frame = 0; frame < subject.frameCount(); ++frame) {
            leg.moves[frame] *= freedom[frame];
            leg.spans.emplace_back(foot.ankles()[frame] - foot.hips[frame]);
            // With no stance, the body goes with the lower foot, which may be under the floor.
            const bool isLower =
                !planted[1 - side][frame] && foot.heights[frame] <= tracks.feet[1 - side].heights[frame];
            leg.loads.push_back(planted[side][frame] ? 1 : isLower ? 0.3 : 1e-3);
            leg.cutoffs.push_back(plan.easedKnees[frame] ? easedCutoff
                                  : planted[side][frame] ? plantedCutoff
                                                         : swingCutoff);
        }
    }
    forEachPose(subject.skeleton, subject.motion, [&](int, const ModelPose &model) {
        for (int side = 0; side < 2; ++side)
            legs[side].bones.push_back(planter.bones(side, model));
    });
    return legs;
}

/// The mean of what each leg asks for, by its load and over `radius` frames either way.
template <typename Ask>
Moves sharedMoves(const Legs &legs, int radius, const Ask &ask)
{
    Moves sums(legs[0].moves.size());
    std::vector<double> loads(sums.size());
    for (int frame = 0; frame < std::ssize(sums); ++frame) {
        sums[frame] = legs[0].loads[frame] * ask(legs[0], frame) + legs[1].loads[frame] * ask(legs[1], frame);
        loads[frame] = legs[0].loads[frame] + legs[1].loads[frame];
    }
    std::ranges::transform(blurred(sums, radius), blurred(loads, radius), sums.begin(),
                           [](const Vector3 &sum, double load) -> Vector3 { return sum / load; });
    return sums;
}

Moves bodyMoves(const Subject &subject, const Footwork &work, const Legs &legs)
{
    Moves body =
        sharedMoves(legs, subject.framesIn(0.25), [](const LegWork &leg, int frame) { return leg.moves[frame]; });
    const Moves rises = sharedMoves(legs, subject.framesIn(0.15), [&](const LegWork &leg, int frame) -> Vector3 {
        // To first order, this rise keeps the leg's length.
        const Vector3 &span = leg.spans[frame];
        const double rise = span.dot(leg.moves[frame] - body[frame]) / std::min(span.y(), -0.6 * span.norm() - 1e-9);
        // A bent knee takes up the stride, and half of a change of height.
        return std::lerp((leg.moves[frame] - body[frame]).y() / 2, rise, leg.straightness(frame)) * Vector3::UnitY();
    });
    std::ranges::transform(body, rises, body.begin(), std::plus<Vector3>());

    std::vector<double> drops(subject.frameCount());
    for (const LegWork &leg : legs) {
        const std::vector<double> nearStance = envelope(leg.loads, subject.framesIn(0.08));
        for (int frame = 0; frame < subject.frameCount(); ++frame) {
            const Vector3 wanted = leg.wanted(frame, body);
            // Sinking does nothing for a leg that is kicked out or lies flat, and one in mid-swing may fall short.
            if (-wanted.y() > leg.furthest(frame) / 2)
                drops[frame] = std::max(
                    drops[frame], nearStance[frame] * Planter::drop(Vector3::Zero(), wanted,
                                                                    leg.furthest(frame) + shortfall * subject.scale));
        }
    }
    drops = envelope(drops, subject.framesIn(0.1));
    const std::vector<double> freedom = freedomFrom(work, [](const Support &) { return true; });
    for (int frame = 0; frame < subject.frameCount(); ++frame)
        body[frame] = freedom[frame] * (body[frame] - drops[frame] * Vector3::UnitY());
    return body;
}

/// Metres from the hip to the ankle in each frame: as captured, and changed smoothly.
std::vector<double> lengthsOf(const Subject &subject, const LegWork &leg, const Moves &body)
{
    std::vector<double> changes(subject.frameCount());
    std::vector<double> weights(subject.frameCount());
    for (int frame = 0; frame < subject.frameCount(); ++frame) {
        changes[frame] = std::min(leg.wanted(frame, body).norm(), leg.furthest(frame)) - leg.spans[frame].norm();
        weights[frame] = whittakerWeight(leg.cutoffs[frame] * (3 - 2 * leg.straightness(frame)) / subject.motion.fps);
    }
    std::vector<double> lengths = whittakerSmoothed(changes, weights, std::vector<double>(changes.size()));
    for (int frame = 0; frame < subject.frameCount(); ++frame)
        lengths[frame] = std::min(lengths[frame] + leg.spans[frame].norm(), leg.furthest(frame));
    return lengths;
}

/// The knee's bend in each frame. It gives those lengths, except near straight, where it too changes only smoothly.
std::vector<double> bendsOf(const Subject &subject, const LegWork &leg, const Moves &body)
{
    std::vector<double> bends = lengthsOf(subject, leg, body);
    std::vector<double> changes(subject.frameCount());
    for (int frame = 0; frame < subject.frameCount(); ++frame) {
        const TwoBones &bones = leg.bones[frame];
        bends[frame] = bones.bendFor(bends[frame]);
        const double more = bends[frame] - bones.bendFor(leg.spans[frame].norm());
        // A knee that was captured overstretched stays so, until it has to bend far the right way.
        const double over = 2 * std::max(-bones.bend(), 0.0);
        changes[frame] = over > 0 ? std::max(more, 0.0) + over * ease(more, 0, over + leastBend) : more;
    }
    std::vector<double> kinks(subject.frameCount());
    for (int frame = 1; frame + 1 < subject.frameCount(); ++frame) {
        const double least = std::min({bends[frame - 1], bends[frame], bends[frame + 1]});
        kinks[frame] = leg.cutoffs[frame] == easedCutoff
                           ? 0
                           : ease(least, toRadians(8), toRadians(18)) *
                                 (changes[frame - 1] - 2 * changes[frame] + changes[frame + 1]);
    }
    bends = whittakerSmoothed(changes,
                              std::vector(changes.size(), whittakerWeight(straightCutoff / subject.motion.fps)), kinks);
    for (int frame = 0; frame < subject.frameCount(); ++frame)
        bends[frame] += leg.bones[frame].bend();
    return bends;
}

/// From the hip: straight above or below `wanted`, where a leg of this length ends. One that lies flat just points
/// there.
Vector3 aimFor(Vector3 wanted, double length)
{
    const double depth = std::sqrt(std::max(length * length - onGround(wanted).squaredNorm(), 0.01 * length * length));
    wanted.y() = std::lerp(wanted.y(), -depth, ease(-wanted.y() / (length + 1e-9), 0.3, 0.6));
    return wanted;
}

void bendLegs(Subject &subject, const Planter &planter, const Legs &legs, const Moves &body)
{
    const Skeleton &skeleton = subject.skeleton;
    const std::array bends{bendsOf(subject, legs[0], body), bendsOf(subject, legs[1], body)};
    const int mover = moverOf(skeleton, subject.motion);
    std::map<int, std::vector<Quaternion>> rotations;
    ModelPose model;
    Pose pose;
    for (int frame = 0; frame < subject.frameCount(); ++frame) {
        subject.motion.read(frame, pose);
        model.set(skeleton, pose);
        if (body[frame].norm() > 1e-9) {
            pose.translations[mover] += model.toParent(skeleton, mover) * body[frame];
            subject.motion.translations[mover].set(frame, pose.translations[mover]);
            model.set(skeleton, pose);
        }
        for (int side = 0; side < 2; ++side) {
            const LegWork &leg = legs[side];
            const Limb &limb = planter.leg(side).joints;
            const double bend = bends[side][frame];
            if ((leg.moves[frame] - body[frame]).norm() > 1e-9 || std::abs(bend - leg.bones[frame].bend()) > 1e-7) {
                const Vector3 aim = aimFor(leg.wanted(frame, body), leg.bones[frame].reach(bend));
                planter.plant(
                    skeleton, side,
                    {.ankle = model.positions[limb.upper] + aim, .turn = model.rotations[limb.end], .bend = bend}, pose,
                    model);
            }
            for (const int bone : {limb.upper, limb.middle, limb.end})
                rotations[bone].push_back(pose.rotations[bone]);
        }
    }
    for (const auto &[bone, turned] : rotations) {
        if (!skeleton[bone].isTip())
            subject.setRotations(bone, 0, turned);
    }
}

} // namespace

void lockFeet(Subject &subject, const Footwork &work, const FootPlan &plan)
{
    const Skeleton &skeleton = subject.skeleton;
    std::vector<ModelPose> examples;
    for (int frame = 0; frame < subject.frameCount(); frame += 1 + subject.frameCount() / 200)
        examples.emplace_back(skeleton, subject.motion.pose(frame));
    const Planter planter(skeleton, examples);
    {
        const Legs legs = legsOf(subject, work, work.tracks, plan, planter);
        bendLegs(subject, planter, legs, bodyMoves(subject, work, legs));
    }

    // An ankle with two rings cannot quite keep its foot's turn, which leaves a far smaller slip for another pass.
    const auto lacksRing = [&](const Limb &leg) { return std::ranges::count(skeleton[leg.end].axes.has, true) < 3; };
    if (std::ranges::none_of(skeleton.humanoid.legs, lacksRing))
        return;
    FootPlan rest = plan;
    for (FootPlan::Hold &hold : rest.holds)
        hold.settles = false;
    for (int pass = 0; pass < 2; ++pass) {
        BodyTracks tracks(skeleton, subject.motion, work.tracks.floor);
        tracks.belt = work.tracks.belt;
        bendLegs(subject, planter, legsOf(subject, work, tracks, rest, planter),
                 Moves(subject.frameCount(), Vector3::Zero()));
    }
}

} // namespace marey::animation::repair
