#include "model/eval/simulation/Timeline.h"

#include <marey/plugin/MultiStepState.h>

#include <cmath>

namespace marey::eval {

using namespace scene;

Timeline::Timeline(const Scene &part, const Context &context, NodeId system, Crew &crew)
    : m_host(part, context, system, crew), m_system(std::move(system))
{
    plugin::ParticleSystem::Start start =
        context.catalog().simulatedKind(part.find(m_system)->type)->plugin->start(m_host);
    if (start.state && start.state->step() > 0) {
        m_step = start.state->step();
        m_checkpoints[0] = std::move(start.state);
    } else {
        m_failingStep = 0;
        m_failure = start.failure.isEmpty() ? "its plugin could not start it" : start.failure;
    }
}

SystemState Timeline::seek(double time, const std::function<bool(double)> &carryOn)
{
    SystemState result{.node = m_system, .type = part().find(m_system)->type, .time = time};
    const auto wanted = static_cast<qint64>(std::clamp(std::floor((time + sameTime) / m_step), 0.0, 1e15));
    if (wanted < m_failingStep) {
        rewindFor(wanted);
        const qint64 first = m_cursorStep;
        const auto done = [&] {
            return static_cast<double>(m_cursorStep - first) / static_cast<double>(wanted - first);
        };
        while (m_cursor && m_cursorStep < wanted && carryOn(done()))
            takeSteps(wanted);
    }
    if (wanted >= m_failingStep) {
        result.failure = m_failure;
        return result;
    }

    std::unique_ptr<State> state = m_cursor->clone();
    if (m_cursorStep < wanted)
        result.time = timeOf(m_cursorStep);
    else if (time > timeOf(wanted) + sameTime)
        result.failure = state->advance(m_host, timeOf(wanted), time);
    if (result.failure.isEmpty())
        result.state = std::move(state);
    return result;
}

void Timeline::rewindFor(qint64 step)
{
    const auto &[at, checkpoint] = *std::prev(m_checkpoints.upper_bound(step));
    if (m_cursor && m_cursorStep <= step && m_cursorStep >= at)
        return;
    m_cursor = checkpoint->clone();
    m_cursorStep = at;
}

/// Never past a step that may become a checkpoint.
void Timeline::takeSteps(qint64 wanted)
{
    plugin::MultiStepState::Advance advance;
    if (auto *state = dynamic_cast<plugin::MultiStepState *>(m_cursor.get())) {
        std::vector<double> times(std::min(wanted - m_cursorStep, leastGap - m_cursorStep % leastGap) + 1);
        std::ranges::generate(times, [this, step = m_cursorStep]() mutable { return timeOf(step++); });
        advance = state->advanceThrough(m_host, times);
    } else {
        advance.failure = m_cursor->advance(m_host, timeOf(m_cursorStep), timeOf(m_cursorStep + 1));
        advance.steps = advance.failure.isEmpty() ? 1 : 0;
    }
    m_stepsTaken += advance.steps;
    m_cursorStep += advance.steps;
    m_furthest = std::max(m_furthest, m_cursorStep);
    if (!advance.failure.isEmpty()) {
        m_failingStep = m_cursorStep + 1;
        m_failure = advance.failure;
        m_cursor.reset();
        return;
    }
    if (m_cursorStep % m_gap != 0 || m_checkpoints.contains(m_cursorStep) || m_cursor->bytes() > m_cap)
        return;
    m_bytes += (m_checkpoints[m_cursorStep] = m_cursor->clone())->bytes();
    thin();
}

void Timeline::setMemoryCap(std::size_t bytes)
{
    m_cap = bytes;
    thin();
}

void Timeline::thin()
{
    while (m_bytes > m_cap) {
        m_gap *= 2;
        std::erase_if(m_checkpoints, [&](const auto &entry) {
            const bool dropped = entry.first % m_gap != 0;
            m_bytes -= dropped ? entry.second->bytes() : 0;
            return dropped;
        });
    }
}

} // namespace marey::eval
