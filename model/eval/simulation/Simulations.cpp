#include "model/eval/simulation/Simulations.h"

#include "model/eval/simulation/Dependencies.h"
#include "model/eval/simulation/Timeline.h"

#include <algorithm>

namespace marey::eval {

using namespace scene;

Simulations::Simulations(const Context &context, SimulationLimits limits)
    : m_context(context),
      m_limits(std::move(limits)),
      m_crew(new Crew{WorkerPool(m_limits.threads), m_limits.isAbandoned})
{}

Simulations::~Simulations() = default;

void Simulations::setScene(const Scene &scene)
try {
    if (std::exchange(m_scene, scene) == scene)
        return;
    std::vector<std::unique_ptr<Timeline>> before = std::exchange(m_timelines, {});
    const std::vector<int> systems = simulatedNodes(scene, m_context);
    for (const int system : systems) {
        const NodeId &id = scene.node(system).id;
        const Scene part = simulatedPart(scene, m_context, system);
        const auto same = std::ranges::find_if(before, [&](const auto &timeline) {
            return timeline && timeline->system() == id && timeline->part() == part;
        });
        m_timelines.push_back(same != before.end() ? std::move(*same)
                                                   : std::make_unique<Timeline>(part, m_context, id, *m_crew));
        m_timelines.back()->setMemoryCap(m_limits.checkpointBytes / systems.size());
    }
} catch (const Abandoned &) {
    m_timelines.clear();
}

std::vector<SystemState> Simulations::towards(double time, const std::function<bool(double)> &carryOn)
try {
    std::vector<SystemState> states;
    states.reserve(m_timelines.size());
    for (const std::unique_ptr<Timeline> &timeline : m_timelines) {
        states.push_back(timeline->seek(time, [&](double fraction) {
            return carryOn((static_cast<double>(states.size()) + fraction) / static_cast<double>(m_timelines.size()));
        }));
    }
    return states;
} catch (const Abandoned &) {
    m_timelines.clear();
    return {};
}

Result<std::vector<SystemState>> Simulations::at(double time, Progress &progress, Interval share)
{
    std::vector<SystemState> states =
        towards(time, [&](double fraction) { return progress.report(std::lerp(share.min, share.max, fraction)); });
    if (progress.isCancelled())
        return cancelled();
    for (const SystemState &system : states) {
        if (!system.failure.isEmpty())
            return Diagnostic{.cause = system.failure, .place = m_scene.find(system.node)->name};
    }
    return states;
}

double Simulations::frontier() const
{
    double least = std::numeric_limits<double>::infinity();
    for (const std::unique_ptr<Timeline> &timeline : m_timelines)
        least = std::min(least, timeline->frontier());
    return least;
}

qint64 Simulations::stepsTaken() const
{
    qint64 sum = 0;
    for (const std::unique_ptr<Timeline> &timeline : m_timelines)
        sum += timeline->stepsTaken();
    return sum;
}

std::size_t Simulations::checkpointBytes() const
{
    std::size_t sum = 0;
    for (const std::unique_ptr<Timeline> &timeline : m_timelines)
        sum += timeline->checkpointBytes();
    return sum;
}

} // namespace marey::eval
