#include "model/sources/walk/Walk.h"

#include "model/animation/Smooth.h"

namespace marey::animation {

namespace {

/// In legs' lengths: how far ahead or behind a foot may stand, and the most that the pelvis comes down.
constexpr double stagger = 0.12;
constexpr double deepestDrop = 0.35;
/// Cycles, at the gait's own speed, in which it gets halfway down.
constexpr double dropTime = 0.12;
/// How much of a foot's turn against the body its knee follows.
constexpr double kneeFollow = 0.6;

} // namespace

Walk::Walk(std::shared_ptr<const Gait> gait, Course course, bool locksFeet)
    : m_gait(std::move(gait)),
      m_course(std::move(course)),
      m_footsteps(m_course, m_gait->stances(), stagger * m_gait->planter().leg(0).length, m_gait->overlap())
{
    if (!locksFeet)
        return;
    m_drops.resize(m_course.sampleCount());
    for (int sample = 0; sample < m_course.sampleCount(); ++sample) {
        const Course::State state = m_course.at(m_course.timeOf(sample));
        for (int side = 0; side < 2; ++side) {
            const double drop =
                Planter::drop(m_gait->hip(side, state.phase, state.strideWeight), stepAt(side, state).target.ankle,
                              m_gait->reach(side, state.strideWeight));
            m_drops[sample] = std::clamp(drop, m_drops[sample], deepestDrop * m_gait->planter().leg(0).length);
        }
    }
    m_drops = envelope(m_drops, Course::samplesIn(dropTime * m_gait->duration()));
}

Walk::Step Walk::stepAt(int side, const Course::State &state) const
{
    const FootCycle &footCycle = m_gait->footCycle(side);
    const Footsteps::State step = m_footsteps.at(side, state.phase);
    const FootPose pose = footCycle.pose(step, state.stepWeight);
    FootTarget target = targetFrom(state.body, step.print, footCycle.offset(), footCycle.foot().target(pose));

    // In the air it is the foot that gives way, and not the pelvis.
    if (!step.isPlanted) {
        const Vector3 leg = target.ankle - m_gait->hip(side, state.phase, state.strideWeight);
        const double soft = 0.002 * m_gait->reach(side, state.strideWeight);
        const double beyond = std::max(0.0, leg.norm() - m_gait->reach(side, state.strideWeight) + soft);
        const double excess = beyond < 2 * soft ? beyond * beyond / (4 * soft) : beyond - soft;
        target.ankle -= ease(step.share, 0, 0.2) * ease(step.share, 1, 0.8) * excess * leg.normalized();
    }
    target.swivel = kneeFollow * (step.print.heading - state.body.heading);
    return {pose, target};
}

BodyState Walk::pose(double time, const Cues & /*cues*/, Pose &pose, ModelPose &scratch) const
{
    const Course::State state = m_course.at(time);
    m_gait->pose(state.phase, state.strideWeight, pose);
    BodyState made{state.body};
    for (int side = 0; side < 2; ++side)
        made.feet[side] = m_footsteps.at(side, state.phase).footing();
    if (m_drops.empty())
        return made;

    m_gait->lower(pose, m_gait->drop(state.phase, state.strideWeight) + splineAt(m_drops, m_course.indexAt(time)));
    const Skeleton &skeleton = m_gait->skeleton();
    scratch.resize(skeleton);
    for (int side = 0; side < 2; ++side) {
        const Step step = stepAt(side, state);
        m_gait->footCycle(side).foot().setToes(step.pose, pose);
        m_gait->planter().plant(skeleton, side, step.target, pose, scratch);
    }
    return made;
}

std::vector<Footprint> Walk::footprints() const
{
    std::vector<Footprint> prints;
    for (int side = 0; side < 2; ++side) {
        const FootCycle &footCycle = m_gait->footCycle(side);
        m_footsteps.appendPrints(
            m_course, side, footCycle.offset() + footCycle.foot().heel(), footCycle.offset() + footCycle.foot().toe(),
            [](double) { return 1.0; }, prints);
    }
    return prints;
}

} // namespace marey::animation
