#pragma once

#include "model/base/Progress.h"
#include "model/base/WorkerPool.h"
#include "model/eval/Context.h"
#include "model/eval/simulation/SystemState.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

#include <functional>

namespace marey::eval {

struct Crew;
class Timeline;

struct SimulationLimits {
    /// For the checkpoints of all systems together. With none, only going forwards is quick.
    std::size_t checkpointBytes = std::size_t{256} << 20;
    /// Zero leaves it to WorkerPool.
    int threads = 0;
    /// Once this says so, from any thread, it must go on saying so. Work then ends within a step, and there are no more
    /// states.
    std::function<bool()> isAbandoned;
};

/// The simulated nodes of a scene, at any time. What it keeps only makes it faster: the states are those of a cold
/// start, bit for bit. One thread uses it at a time.
class Simulations
{
public:
    explicit Simulations(const Context &context, SimulationLimits limits = {});
    ~Simulations();
    Q_DISABLE_COPY_MOVE(Simulations)

    /// A system keeps its checkpoints unless something that it depends on differs.
    void setScene(const scene::Scene &scene);

    /// Every system, in tree order. Fails, naming the node, if one cannot be simulated, or if cancelled. It reports
    /// fractions within `share`.
    Result<std::vector<SystemState>> at(double time, Progress &progress, Interval share = {0, 1});
    /// The same for as long as `carryOn` says so, with failures left in the states.
    std::vector<SystemState> towards(double time, const std::function<bool(double fraction)> &carryOn);

    /// The time up to which every system has been simulated.
    double frontier() const;
    /// Totals, over the systems as they now are.
    qint64 stepsTaken() const;
    std::size_t checkpointBytes() const;

private:
    Context m_context;
    SimulationLimits m_limits;
    scene::Scene m_scene;
    std::unique_ptr<Crew> m_crew;
    std::vector<std::unique_ptr<Timeline>> m_timelines;
};

} // namespace marey::eval
