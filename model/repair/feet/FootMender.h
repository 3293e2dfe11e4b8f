#pragma once

#include "model/repair/Harm.h"
#include "model/repair/Scope.h"
#include "model/repair/feet/Feet.h"

namespace marey::animation::repair {

/// Decides which stances to hold, and holds them without harm. What is wrong with most steps is wrong with the take,
/// and is then mended in every step. All that it is given must outlive it.
class FootMender
{
public:
    FootMender(Subject &subject, Baseline &baseline, const Options &options, Effect &effect);

    /// Mends what it finds within the scope. `isDisturbed` says that other repairs have moved the legs since the last
    /// call. False if there was nothing to do.
    bool mend(const Scope &scope, bool isDisturbed);
    /// Holds every stance that touches the frames, whether or not it is at fault.
    void lockAll(FrameRange frames);

private:
    bool mostStepsSlip(const Footwork &work, double millimetres) const;
    /// Holds the stances that have these faults, and in the frames `whole` all that the take as a whole needs.
    FootPlan planFor(const Footwork &work, const Faults &faults, std::optional<FrameRange> whole) const;
    /// The frames around a body that floats or sinks too far to bring back, from where it leaves the floor.
    FrameMask outOfReach(const Footwork &work) const;
    /// Drops from the plan what has done harm before.
    void spare(FootPlan &plan) const;
    /// Takes the next gentler way at each harm: the knee or the foot is eased, and then both; then the feet keep their
    /// heights; and last they are left alone for `reach` seconds around.
    void backOff(const std::vector<Harm> &harms, double reach);
    /// Where the plan does harm, it is tried again more gently, and then without those stances.
    bool carryOut(const Footwork &work, FootPlan plan);

    Subject &m_subject;
    Baseline &m_baseline;
    const Options &m_options;
    Effect &m_effect;
    bool m_isFirst = true;
    bool m_isLoop = false;
    bool m_allStick = false;
    bool m_allSettle = false;
    FrameMask m_easedKnees;
    FrameMask m_easedFeet;
    FrameMask m_unsettled;
    /// For each foot.
    std::array<FrameMask, 2> m_spared;
};

} // namespace marey::animation::repair
