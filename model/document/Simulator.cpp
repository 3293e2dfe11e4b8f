#include "model/document/Simulator.h"

namespace marey::document {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

Simulator::Simulator(const scene::Catalog &catalog, QObject *parent) : QObject(parent), m_catalog(catalog) {}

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
    eval::Simulations simulations(m_catalog);
    std::unique_lock lock(m_mutex);
    Clock::time_point behindSince;
    bool wasComplete = true;
    while (m_changed.wait(lock, stop, [this] { return m_status.pending; }) && !stop.stop_requested()) {
        const scene::Scene scene = m_scene;
        const double time = m_time;
        const quint64 request = m_request;
        lock.unlock();

        // It works in slices, and between them takes up the latest request.
        const Clock::time_point began = Clock::now();
        if (wasComplete)
            behindSince = began;
        simulations.setScene(scene);
        wasComplete = true;
        bool stepped = false;
        std::vector<eval::SystemState> states = simulations.towards(time, [&](double) {
            wasComplete = !std::exchange(stepped, true) || (Clock::now() < began + 80ms && !stop.stop_requested());
            return wasComplete;
        });

        lock.lock();
        m_status.frontier = states.empty() ? std::nullopt : std::optional(simulations.frontier());
        // The last good picture is better than a glimpse of the way to the next, unless that takes long.
        if (wasComplete || Clock::now() > behindSince + 400ms)
            m_status.states = std::move(states);
        m_status.pending = !wasComplete || request != m_request;
        m_changed.notify_all();
        emit advanced();
    }
}

} // namespace marey::document
