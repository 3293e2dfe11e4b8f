#pragma once

#include "model/eval/Context.h"
#include "model/eval/simulation/Host.h"
#include "model/eval/simulation/SystemState.h"

namespace marey::eval {

/// One system's states over time: the one that it was last advanced to, and evenly spaced checkpoints before that.
class Timeline
{
public:
    Timeline(const scene::Scene &part, const Context &context, NodeId system, Crew &crew);

    const NodeId &system() const { return m_system; }
    const scene::Scene &part() const { return m_host.scene(); }

    /// Advances from the latest state that is not after `time`. Between steps it asks `carryOn`, with the fraction that
    /// is done; told to stop, it gives the state that it has come to.
    SystemState seek(double time, const std::function<bool(double)> &carryOn);

    /// The furthest time that has been simulated.
    double frontier() const { return static_cast<double>(m_furthest) * m_step; }
    qint64 stepsTaken() const { return m_stepsTaken; }
    std::size_t checkpointBytes() const { return m_bytes; }
    /// Checkpoints are thinned, by doubling the gap between them, until they fit.
    void setMemoryCap(std::size_t bytes);

private:
    using State = plugin::SimulationState;
    static constexpr qint64 leastGap = 16;

    void rewindFor(qint64 step);
    void takeSteps(qint64 wanted);
    void thin();
    double timeOf(qint64 step) const { return static_cast<double>(step) * m_step; }

    Host m_host;
    NodeId m_system;
    double m_step = 1;
    /// By step; never without step 0, unless the system could not start.
    std::map<qint64, std::shared_ptr<const State>> m_checkpoints;
    qint64 m_gap = leastGap;
    std::size_t m_bytes = 0;
    std::size_t m_cap = 0;

    std::unique_ptr<State> m_cursor;
    qint64 m_cursorStep = 0;
    qint64 m_furthest = 0;
    qint64 m_stepsTaken = 0;
    /// The first step that cannot be reached, and why.
    qint64 m_failingStep = std::numeric_limits<qint64>::max();
    QString m_failure;
};

} // namespace marey::eval
