#pragma once

#include "model/eval/Context.h"
#include "model/eval/characters/CapturedJoint.h"
#include "model/eval/curves/CompiledCurve.h"

namespace marey::eval {

class PerformedChannel;
class ShortestTurn;

/// One channel as a function of time, whether it is still, keyed, captured, or captured with keys as an offset.
/// Making one costs no more than its own keys, so views and edits need no CompiledScene.
class ChannelFunction
{
public:
    /// The channel must exist.
    ChannelFunction(const scene::Scene &scene, const Context &context, const ChannelRef &channel);

    /// What the samples and keys give together.
    double value(double time) const;
    /// What the keys are measured from: the captured value, or zero on a channel that is not captured.
    double base(double time) const;

    bool isCaptured() const { return m_captured; }
    /// Its base comes from a walk, a cross-fade or a clip's keys, and not straight from samples in `capture`.
    bool isWorkedOut() const;
    /// It is an angle of a node that takes the shortest turn, so between keys its value is not its own curve's.
    bool turnsShortest() const { return m_turn != nullptr; }

    /// Whether it has keys that are not muted.
    bool hasActiveCurve() const { return m_source && !m_source->muted; }
    /// Its keys, muted or not; empty if it has none.
    const scene::CurvePtr &source() const { return m_source; }
    /// Those keys compiled; zero if it has none.
    const CompiledCurve &curve() const { return m_curve; }
    const CapturedJoint &capture() const { return m_capture; }
    int slot() const { return m_slot; }

private:
    int m_slot = 0;
    double m_still = 0;
    Interval m_valid;
    CapturedJoint m_capture;
    std::shared_ptr<const PerformedChannel> m_performed;
    bool m_captured = false;
    scene::CurvePtr m_source;
    CompiledCurve m_curve;
    std::shared_ptr<const ShortestTurn> m_turn;
};

} // namespace marey::eval
