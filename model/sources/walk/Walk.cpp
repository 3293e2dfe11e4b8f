#include "model/sources/walk/Walk.h"

#include "model/sources/walk/Pelvis.h"
#include "model/sources/walk/Strides.h"

namespace marey::animation {

namespace {

/// In legs' lengths: how far ahead or behind a foot may stand, and the most that the pelvis comes down.
constexpr double stagger = 0.12;
constexpr double deepestDrop = 0.35;
/// Seconds in which it gets halfway down.
constexpr double dropTime = 0.13;
/// In legs' lengths: how far a foot in the air gives way before the pelvis does, and how far a runner's clears the
/// ground.
constexpr double swingGive = 0.12;
constexpr double flightClearance = 0.03;
/// How much of a foot's turn against the body its knee follows.
constexpr double kneeFollow = 0.6;
/// In legs' lengths, how far the pelvis comes down in a tight bend.
constexpr double corneringGive = 0.006;

} // namespace

Walk::Walk(std::shared_ptr<const Repertoire> repertoire, Course course, bool locksFeet)
    : m_repertoire(std::move(repertoire)),
      m_course(std::move(course)),
      m_footsteps(m_course, std::bind_front(&Repertoire::stance, m_repertoire.get()),
                  stagger * m_repertoire->legLength())
{
    for (int side = 0; side < 2; ++side) {
        m_mixes[side].reserve(m_footsteps.stepCount(side));
        for (int step = 0; step < m_footsteps.stepCount(side); ++step)
            m_mixes[side].push_back(m_repertoire->mixAt(m_footsteps.paceOf(side, step)));
    }
    m_footsteps.fitToGround(m_course, soles());
    if (locksFeet)
        planPelvis();
}

void Walk::planPelvis()
{
    std::vector<Bearing> bearings(m_course.sampleCount());
    for (int sample = 0; sample < m_course.sampleCount(); ++sample) {
        const Stride stride = strideAt(m_course.timeOf(sample));
        const Haunches haunches = haunchesOf(stride);
        // A knee has other bends on a hill, and in a run that was captured as a walk.
        const double keeps = ease(std::abs(stride.state.pace.slope), 0.15, 0) * (1 - std::max(0.0, stride.mix.lack));
        Bearing &bearing = bearings[sample];
        for (int side = 0; side < 2; ++side) {
            const Footsteps::State step = m_footsteps.at(side, stride.state.phase);
            FootTarget target = targetOf(stride, step, holdOf(side, step, stride.state.stepWeight));
            if (!step.isPlanted)
                target.ankle.y() += swingGive * m_repertoire->legLength() * aloftShare(step.share) * (1 - step.stairs);
            bearing.add(m_repertoire->first().planter().leg(side), haunches.hips.col(side), target.ankle,
                        haunches.lengths[side], reachOf(side, haunches), step.isPlanted ? 1 : 0);
        }
        const double deepest = deepestDrop * m_repertoire->legLength();
        bearing.wanted = keeps * std::clamp(bearing.wanted, -bearing.weight * deepest / 2, bearing.weight * deepest);
        bearing.least = std::min(bearing.least, deepest);
    }
    m_drops = pelvisDrops(bearings, Course::samplesIn(dropTime));
}

Walk::Stride Walk::strideAt(double time) const
{
    Stride stride{m_course.at(time)};
    const Mix &mix = stride.mix = m_repertoire->mixAt(stride.state.pace);
    // Short steps have less swing, and so has a run that has to do for a walk.
    const double stretch = mix.stretch * (1 - 0.4 * stride.state.pace.stairs);
    stride.weight = stride.state.strideWeight * (1 - 0.7 * ease(stretch, 1, 0.1)) *
                    (1 + 0.6 * std::min(0.0, mix.lack)) * (1 - 0.6 * stride.state.pace.stairs * mix.running);
    const double sinking = std::cos(4 * std::numbers::pi * (stride.state.phase - midStance(0)));
    stride.bounce = -stride.weight * std::max(0.0, mix.lack) * m_repertoire->legLength() * (0.04 + 0.055 * sinking);
    return stride;
}

Haunches Walk::haunchesOf(const Stride &stride) const
{
    Haunches haunches;
    for (const auto &[gait, weight] : stride.mix.shares())
        haunches.add(gait->haunches(stride.state.phase), stride.weight * weight);
    haunches.add(m_repertoire->stand().haunches(), 1 - stride.weight);
    // A knee can come nearly straight without a snap only in the very stride that it was captured in.
    const double strange =
        stride.state.stepWeight * ease(std::abs(stride.mix.stretch - 1) + std::abs(stride.state.pace.slope) +
                                           0.2 * std::abs(stride.state.turning),
                                       0.02, 0.15);
    for (int side = 0; side < 2; ++side)
        haunches.lengths[side] -=
            strange * std::max(0.0, haunches.lengths[side] - m_repertoire->first().planter().leg(side).reach(easyBend));
    // In a bend, the outer leg has further to go, so the plan allows for a higher pelvis than there is.
    const double bending = stride.state.stepWeight * ease(std::abs(stride.state.turning), 0.05, 0.8);

    haunches.hips.row(1).array() += stride.bounce + bending * corneringGive * m_repertoire->legLength();
    return haunches;
}

/// A leg is never asked to be straighter than its gait has it, unless it is well bent there.
double Walk::reachOf(int side, const Haunches &haunches) const
{
    return std::max(haunches.lengths[side], m_repertoire->first().planter().leg(side).reach(easyBend));
}

Walk::Hold Walk::holdOf(int side, const Footsteps::State &step, double stepWeight) const
{
    Hold hold{.pose = {.curl = 0}, .change = step.isPlanted ? 0 : ease(step.share)};
    std::array<double, 2> ends{};
    double running = 0;
    double steepness = 0;
    double peeling = 0;
    for (int next = 0; next < 2; ++next) {
        const Mix &mix = m_mixes[side][step.step + (step.isPlanted ? 0 : next)];
        const double part = next == 0 ? 1 - hold.change : hold.change;
        const double swing = stepWeight * (1 + 0.5 * std::min(0.0, mix.lack));
        steepness += part * (1 - kickShare(m_footsteps.paceOf(side, step.step + (step.isPlanted ? 0 : next)).slope));
        running += part * stepWeight * mix.running;
        hold.feet[next] = &mix.chief().footCycle(side).foot();
        for (const auto &[gait, weight] : mix.shares().first(next == 1 && step.isPlanted ? 0 : mix.count)) {
            const FootCycle &cycle = gait->footCycle(side);
            const FootPose own = cycle.pose(step, swing);
            hold.pose.pitch += part * weight * own.pitch;
            hold.pose.curl += part * weight * own.curl;
            hold.pose.lift += part * weight * own.lift;
            hold.pose.twist += part * weight * own.twist;
            hold.offset += part * weight * cycle.offset();
            ends[next] += weight * cycle.endPitches(step, swing)[next];
        }
        // A runner's foot springs off the ground, and one that has to walk peels off it.
        if (next == 0 && !step.isPlanted)
            peeling = std::max(0.0, -mix.lack) * ease(step.share, 0.3, 0);
        // A runner's heel comes up behind.
        if (const double lack = std::max(0.0, mix.lack); lack > 0 && !step.isPlanted)
            hold.pose.lift.y() += part * lack * swing * m_repertoire->legLength() * 0.18 *
                                  std::pow(6.75 * step.share * (1 - step.share) * (1 - step.share), 2);
    }

    // Nobody lands on a stair with the heel.
    hold.pose.pitch -= 0.8 * step.stairs * std::min(0.0, hold.pose.pitch);
    if (step.isPlanted) {
        hold.pose = FootPose::planted(hold.pose.pitch);
        return hold;
    }
    hold.pose.lift.y() *= 1 - std::max({0.7 * step.stairs, running * steepness, 0.4 * peeling});

    hold.pose.onHeel = std::lerp(FootPose::planted(ends[0]).onHeel, FootPose::planted(ends[1]).onHeel, hold.change);
    const double clearance =
        running * flightClearance * m_repertoire->legLength() * ease(step.share, 0, 0.17) * ease(step.share, 1, 0.83);
    const double shortfall =
        clearance - std::lerp(hold.feet[0]->lowest(hold.pose), hold.feet[1]->lowest(hold.pose), hold.change);
    const double rounded = std::max(0.0, shortfall + clearance / 2);
    hold.pose.lift.y() += rounded < clearance ? rounded * rounded / (2 * clearance) : std::max(0.0, shortfall);
    return hold;
}

FootTarget Walk::targetOf(const Stride &stride, const Footsteps::State &step, const Hold &hold)
{
    FootTarget own = hold.feet[0]->target(hold.pose);
    if (hold.feet[1] != hold.feet[0]) {
        const FootTarget next = hold.feet[1]->target(hold.pose);
        own = {own.ankle + hold.change * (next.ankle - own.ankle), own.turn.slerp(hold.change, next.turn)};
    }
    FootTarget target = targetFrom(stride.state.body, step, hold.offset, own);

    target.swivel = kneeFollow * (step.print.heading - stride.state.body.heading);
    return target;
}

/// In the air it is the foot that gives way, and not the pelvis.
Vector3 Walk::withinReach(int side, const Haunches &haunches, const Vector3 &ankle, double share) const
{
    const Vector3 leg = ankle - haunches.hips.col(side);
    const double reach = reachOf(side, haunches);
    const double soft = std::max(1e-9, m_repertoire->first().planter().leg(side).length - reach);
    const double beyond = std::max(0.0, leg.norm() - reach + soft / 2);
    const double excess = beyond < 2 * soft ? beyond * beyond / (4 * soft) : beyond - soft;
    return ankle - ease(share, 0, 0.15) * ease(share, 1, 0.85) * excess * leg.normalized();
}

Footsteps::Soles Walk::soles() const
{
    return [this](int side, const Footsteps::State &step, double time, bool isFlat) {
        const Hold hold = holdOf(side, step, isFlat ? 0 : m_course.at(time).stepWeight);
        return Footsteps::Sole{hold.offset, hold.feet[hold.change < 0.5 ? 0 : 1]->outline(hold.pose)};
    };
}

/// The plan knows only how it stands on average, so the pelvis gives where a sway would take it too far from a foot.
void Walk::keepInReach(const std::array<FootTarget, 2> &targets, double share, Pose &pose, ModelPose &scratch) const
{
    const Planter &planter = m_repertoire->first().planter();
    const double soft = 0.001 * m_repertoire->legLength();
    double drop = 0;
    for (int side = 0; side < 2; ++side) {
        for (const int bone : planter.leg(side).chain)
            scratch.update(skeleton(), pose, bone);
        const double own = Planter::drop(scratch.positions[planter.leg(side).joints.upper], targets[side].ankle,
                                         planter.bones(side, scratch).reach() - soft);
        drop = (drop + own + std::hypot(drop - own, soft)) / 2;
    }
    m_repertoire->first().move(pose, {0, -share * std::min(drop, deepestDrop * m_repertoire->legLength()), 0});
}

BodyState Walk::pose(double time, const Cues & /*cues*/, Pose &pose, ModelPose &scratch) const
{
    thread_local Pose other;
    const Stride stride = strideAt(time);
    const Course::State &state = stride.state;
    double blended = 0;
    for (const auto &[gait, weight] : stride.mix.shares()) {
        gait->pose(state.phase, blended == 0 ? pose : other);
        if (blended > 0)
            pose.blend(other, weight / (blended + weight));
        blended += weight;
    }
    // The stand's own motion is for a rest, and would keep a slow walk from repeating.
    const double resting = 1 - state.stepWeight;
    if (stride.weight < 1) {
        m_repertoire->stand().pose(0, other);
        pose.blend(other, resting < 1 ? (1 - stride.weight - resting) / (1 - resting) : 0);
    }
    if (resting > 0) {
        m_repertoire->stand().pose(time, other);
        pose.blend(other, resting);
    }
    if (state.pace.slope != 0)
        m_repertoire->stand().bend(pose, hillLean(state));

    const std::array steps{m_footsteps.at(0, state.phase), m_footsteps.at(1, state.phase)};
    const BodyState made{state.body, {steps[0].footing(), steps[1].footing()}, resting >= 1};
    if (m_drops.empty())
        return made;

    const double drop = splineAt(m_drops, m_course.indexAt(time));
    m_repertoire->first().move(pose, {0, stride.bounce - drop, 0});
    Haunches haunches = haunchesOf(stride);
    haunches.hips.row(1).array() -= drop;
    std::array<FootTarget, 2> targets;
    for (int side = 0; side < 2; ++side) {
        const Hold hold = holdOf(side, steps[side], state.stepWeight);
        targets[side] = targetOf(stride, steps[side], hold);
        if (!steps[side].isPlanted)
            targets[side].ankle = withinReach(side, haunches, targets[side].ankle, steps[side].share);
        hold.feet[hold.change < 0.5 ? 0 : 1]->setToes(hold.pose, pose);
    }
    scratch.resize(skeleton());
    if (resting > 0)
        keepInReach(targets, ease(resting, 0, 0.3), pose, scratch);
    for (int side = 0; side < 2; ++side)
        m_repertoire->first().planter().plant(skeleton(), side, targets[side], pose, scratch);
    return made;
}

} // namespace marey::animation
