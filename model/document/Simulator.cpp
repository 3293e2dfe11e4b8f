#include "model/document/Simulator.h"

namespace marey::document {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

namespace {

/// While it catches up, how far it has come, which after a step back is less than how far it once got.
std::optional<double> frontierOf(const eval::Simulations &simulations, const std::vector<eval::SystemState> &states,
                                 bool isComplete)
{
    if (states.empty())
        return std::nullopt;
    return isComplete ? simulations.frontier() : std::ranges::min(states, {}, &eval::SystemState::time).time;
}

} // namespace

Simulator::Simulator(const eval::Context &context, QObject *parent) : QObject(parent), m_context(context) {}

Simulator::~Simulator() = default;

void Simulator::request(const scene::Scene &scene, double time)
{
    const std::scoped_lock lock(m_mutex);
    m_scene = scene;
    m_time = time;
    ++m_request;
    m_status.pending = true;
    if (!m_thread.joinable())
        m_thread = std::jthread([this](const std::stop_token &stop) { work(stop); });
    m_changed.notify_all();
}

Simulator::Status Simulator::status(std::chrono::milliseconds patience) const
{
    std::unique_lock lock(m_mutex);
    m_changed.wait_for(lock, patience, [this] { return !m_status.pending; });
    return m_status;
}

void Simulator::work(const std::stop_token &stop)
{
    eval::Simulations simulations(m_context, {.isAbandoned = [&stop] { return stop.stop_requested(); }});
    std::unique_lock lock(m_mutex);
    Clock::time_point behindSince;
    Clock::time_point askedAt;
    Clock::time_point nextGlimpse;
    quint64 request = 0;
    bool wasComplete = true;
    while (m_changed.wait(lock, stop, [this] { return m_status.pending; }) && !stop.stop_requested()) {
        const scene::Scene scene = m_scene;
        const double time = m_time;
        const bool isNew = std::exchange(request, m_request) != m_request;
        lock.unlock();

        // It works in slices, and between them takes up the latest request.
        const Clock::time_point began = Clock::now();
        if (wasComplete)
            behindSince = began;
        if (isNew) {
            askedAt = began;
            nextGlimpse = behindSince + 400ms;
        }
        simulations.setScene(scene);
        wasComplete = true;
        bool stepped = false;
        std::vector<eval::SystemState> states = simulations.towards(time, [&](double) {
            wasComplete = !std::exchange(stepped, true) || (Clock::now() < began + 80ms && !stop.stop_requested());
            return wasComplete;
        });

        lock.lock();
        m_status.frontier = frontierOf(simulations, states, wasComplete);
        // The last good picture is better than a glimpse of the way to the next, unless that takes long.
        // Glimpses grow rarer, since drawing a large one can take longer than simulating it.
        if (const Clock::time_point now = Clock::now(); wasComplete || now > nextGlimpse) {
            m_status.states.swap(states);
            nextGlimpse = now + (now - askedAt);
        }
        m_status.pending = !wasComplete || request != m_request;
        m_changed.notify_all();
        emit advanced();

        // Freeing a large state takes a while, in which the window may want the status.
        lock.unlock();
        states.clear();
        lock.lock();
    }
}

} // namespace marey::document
