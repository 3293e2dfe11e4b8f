#include "model/repair/feet/FootMender.h"

#include "model/contacts/Slip.h"
#include "model/repair/Joints.h"

namespace marey::animation::repair {

namespace {

/// What locking changes, to put back.
class KeptLegs
{
public:
    explicit KeptLegs(const Subject &subject)
        : m_mover(moverOf(subject.skeleton, subject.motion)), m_translations(subject.motion.translations[m_mover])
    {
        for (const Limb &leg : subject.skeleton.humanoid.legs) {
            for (const int bone : {leg.upper, leg.middle, leg.end})
                m_joints.emplace_back(bone, subject.motion.rotations[bone], subject.motion.angles[bone]);
        }
    }

    void restore(Motion &motion) const
    {
        motion.translations[m_mover] = m_translations;
        for (const auto &[bone, rotations, angles] : m_joints) {
            motion.rotations[bone] = rotations;
            motion.angles[bone] = angles;
        }
    }

private:
    int m_mover;
    Series<Vector3> m_translations;
    std::vector<std::tuple<int, Series<Quaternion>, Series<Vector3>>> m_joints;
};

bool isOnLeg(const Subject &subject, int bone, int side)
{
    return isWithin(subject.skeleton, bone, subject.skeleton.humanoid.legs[side].upper);
}

bool isIdle(const FootPlan &plan, FrameRange all)
{
    return !plan.cleared[0].any(all) && !plan.cleared[1].any(all) &&
           std::ranges::none_of(plan.holds, [](const FootPlan::Hold &hold) { return hold.sticks || hold.settles; });
}

} // namespace

FootMender::FootMender(Subject &subject, Baseline &baseline, const Options &options, Effect &effect)
    : m_subject(subject),
      m_baseline(baseline),
      m_options(options),
      m_effect(effect),
      m_easedKnees(subject.frameCount()),
      m_easedFeet(subject.frameCount()),
      m_unsettled(subject.frameCount()),
      m_spared{FrameMask(subject.frameCount()), FrameMask(subject.frameCount())}
{}

bool FootMender::mostStepsSlip(const Footwork &work, double millimetres) const
{
    const double least = millimetres * m_subject.scale / 1000;
    const auto slips = [&](const Stance &stance) {
        return slideOf(work.tracks, stance) > least + work.tracks.surgeIn(stance.frames);
    };
    return 2 * std::ranges::count_if(work.stances, slips) > std::ssize(work.stances);
}

FrameMask FootMender::outOfReach(const Footwork &work) const
{
    const std::array offFloor{work.offFloor(0), work.offFloor(1)};
    // Metres that the lower foot is under the floor, or that a planted one is over it.
    std::vector<double> errors(m_subject.frameCount());
    FrameMask isGrounded(m_subject.frameCount());
    for (std::size_t at = 0; at < work.stances.size(); ++at) {
        const auto [side, frames] = work.stances[at];
        const bool isNear =
            work.hasOwnGround[at] || std::abs(work.heights[at]) < m_options.floating * m_subject.scale / 1000;
        for (int frame = frames.first; !work.hasOwnGround[at] && frame <= frames.last; ++frame)
            errors[frame] = std::max(errors[frame], work.tracks.feet[side].heights[frame]);
        if (isNear)
            isGrounded.set(frames);
    }
    FrameMask isTooFar(m_subject.frameCount());
    for (int frame = 0; frame < m_subject.frameCount(); ++frame) {
        for (int side = 0; side < 2; ++side)
            errors[frame] = std::max(errors[frame], offFloor[side][frame] ? 0 : -work.tracks.feet[side].heights[frame]);
        isTooFar.set({frame, frame}, m_subject.maxMoveFor(errors[frame]) > m_options.maxMove);
    }
    for (const FrameRange away :
         runsOf(m_subject.allFrames(), [&](int frame) { return !isGrounded[frame] || isTooFar[frame]; })) {
        if (isTooFar.any(away))
            isTooFar.set(away);
    }
    return isTooFar;
}

FootPlan FootMender::planFor(const Footwork &work, const Faults &faults, std::optional<FrameRange> whole) const
{
    FootPlan plan(m_subject.frameCount());
    plan.maxMove = m_options.maxMove;
    plan.isLoop = m_isLoop;
    const FrameMask isTooFar = outOfReach(work);
    std::array slides = plan.cleared;
    std::array strays = plan.cleared;
    for (int side = 0; side < 2; ++side) {
        const FrameMask offFloor = work.offFloor(side);
        const auto clear = [&](FrameRange frames) {
            for (const FrameRange run : runsOf(frames, [&](int frame) { return !offFloor[frame] && !isTooFar[frame]; }))
                plan.cleared[side].set(run);
        };
        for (const Fault &fault : faults) {
            if (!isOnLeg(m_subject, fault.bone, side) || (fault.kind == Kind::Slide && fault.move > m_options.maxMove))
                continue;
            (fault.kind == Kind::Slide ? slides : strays)[side].set(fault.frames);
            if (fault.kind == Kind::Penetration)
                clear(fault.frames);
        }
        if (whole && m_allStick)
            slides[side].set(*whole);
        if (whole && m_allSettle) {
            strays[side].set(*whole);
            clear(*whole);
        }
    }
    for (std::size_t at = 0; at < work.stances.size(); ++at) {
        const auto [side, frames] = work.stances[at];
        plan.holds.push_back({work.stances[at], slides[side].any(frames),
                              strays[side].any(frames) && !work.hasOwnGround[at] && !isTooFar.any(frames)});
    }
    return plan;
}

void FootMender::spare(FootPlan &plan) const
{
    plan.easedKnees = m_easedKnees;
    plan.easedFeet = m_easedFeet;
    for (FootPlan::Hold &hold : plan.holds) {
        const auto [side, frames] = hold.stance;
        const bool isSpared = m_spared[side].any(frames);
        hold.sticks = hold.sticks && !isSpared;
        if (isSpared || m_unsettled.any(frames)) {
            hold.settles = false;
            plan.cleared[side].set(frames, false);
        }
    }
    for (int side = 0; side < 2; ++side) {
        for (const FrameRange run :
             runsOf(m_subject.allFrames(), [&](int frame) { return m_spared[side][frame] || m_unsettled[frame]; }))
            plan.cleared[side].set(run, false);
    }
}

void FootMender::backOff(const std::vector<Harm> &harms, double reach)
{
    const auto around = [&](FrameRange frames, double seconds) {
        return widened(frames, m_subject.framesIn(seconds), m_subject.allFrames());
    };
    const FrameMask knees = m_easedKnees;
    const FrameMask feet = m_easedFeet;
    const FrameMask unsettled = m_unsettled;
    const auto &legs = m_subject.skeleton.humanoid.legs;
    for (const auto &[bone, frames] : harms) {
        const bool isKnee = bone == legs[0].middle || bone == legs[1].middle;
        if (isKnee || feet.any(frames))
            m_easedKnees.set(around(frames, 0.15));
        if (!isKnee || knees.any(frames))
            m_easedFeet.set(frames);
        if (knees.any(frames) && feet.any(frames))
            m_unsettled.set(around(frames, 0.1));
        for (int side = 0; side < 2 && unsettled.any(frames); ++side) {
            if (!isOnLeg(m_subject, bone, 1 - side) || reach > 0)
                m_spared[side].set(around(frames, reach));
        }
    }
}

bool FootMender::carryOut(const Footwork &work, FootPlan plan)
{
    // Seconds around a harm that comes back, in which the feet are left alone.
    constexpr std::array reaches{0.0, 0.0, 0.0, 0.0, 0.15, 0.5};
    const KeptLegs kept(m_subject);
    for (const double reach : reaches) {
        spare(plan);
        if (isIdle(plan, m_subject.allFrames()))
            return false;
        lockFeet(m_subject, work, plan);
        const std::vector<Harm> harms = findHarm(m_subject, m_baseline, {m_options.maxMove});
        if (harms.empty())
            return true;
        kept.restore(m_subject.motion);
        backOff(harms, reach);
    }
    spare(plan);
    lockFeet(m_subject, work, plan);
    for (const Harm &undone : undoHarm(m_subject, m_baseline, {m_options.maxMove})) {
        for (FrameMask &spared : m_spared)
            spared.set(undone.frames);
    }
    return true;
}

bool FootMender::mend(const Scope &scope, bool isDisturbed)
{
    Footwork work = footworkOf(m_subject, m_options);
    Faults faults = scope.chosen(findFootFaults(m_subject, work, m_options));
    const auto lookAgain = [&] {
        work = footworkOf(m_subject, m_options);
        faults = scope.chosen(findFootFaults(m_subject, work, m_options));
    };
    const bool isFirst = !faults.empty() && std::exchange(m_isFirst, false);
    if (isFirst) {
        m_isLoop = isLoop(m_subject, m_options) || endsMeet(m_subject);
        const bool isWhole = !scope.frames || scope.frames->count() > 0.7 * m_subject.frameCount();
        bool slides = std::ranges::count(faults, Kind::Slide, &Fault::kind) > 0;
        const bool isOffFloor =
            std::ranges::any_of(faults, [](const Fault &fault) { return fault.kind != Kind::Slide; });
        m_allSettle =
            isWhole && isOffFloor && level(m_subject, m_baseline, m_options, 0.003 * m_subject.scale, m_effect);
        if (m_allSettle)
            lookAgain();
        slides = slides || std::ranges::count(faults, Kind::Slide, &Fault::kind) > 0;
        m_allStick = isWhole && !scope.bone && scope.has(Kind::Slide) &&
                     mostStepsSlip(work, m_options.slide / (slides ? 5 : 2.5));
        m_allSettle = m_allSettle || (m_allStick && scope.has(Kind::Floating) && scope.has(Kind::Penetration));
        m_effect.shortening =
            m_allStick && work.tracks.belt.isZero(0) ? stopGliding(m_subject, work, m_options.maxMove) : 0;
        if (m_effect.shortening > 0)
            lookAgain();
    }
    const bool holdsAll = isFirst || isDisturbed;
    if (faults.empty() && !(holdsAll && (m_allStick || m_allSettle)))
        return false;
    return carryOut(work, planFor(work, faults, holdsAll ? std::optional(m_subject.allFrames()) : std::nullopt));
}

void FootMender::lockAll(FrameRange frames)
{
    m_allStick = m_allSettle = true;
    const Footwork work = footworkOf(m_subject, m_options);
    carryOut(work, planFor(work, {}, frames));
}

} // namespace marey::animation::repair
