#pragma once

#include "model/eval/Context.h"
#include "model/eval/simulation/Simulations.h"

#include <QObject>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace marey::document {

/// Keeps a scene's simulations up with the playhead, on a thread of its own that sleeps when there is nothing to do.
class Simulator : public QObject
{
    Q_OBJECT

public:
    /// What there is to show.
    struct Status {
        /// For the latest request or, while it is pending, for an earlier one or an earlier time.
        std::vector<eval::SystemState> states;
        /// How far the scene has been simulated, in seconds; empty if it has nothing to simulate.
        std::optional<double> frontier;
        bool pending = false;
    };

    explicit Simulator(const eval::Context &context, QObject *parent = nullptr);
    ~Simulator() override;

    /// Takes the place of any request that is not done yet.
    void request(const scene::Scene &scene, double time);
    /// Waits no longer than `patience` for the latest request, so that quick work shows in the same picture as its
    /// cause.
    Status status(std::chrono::milliseconds patience = {}) const;

signals:
    /// There is a new status. Emitted on the simulator's thread.
    void advanced();

private:
    void work(const std::stop_token &stop);

    eval::Context m_context;
    mutable std::mutex m_mutex;
    mutable std::condition_variable_any m_changed;
    scene::Scene m_scene;
    double m_time = 0;
    /// Counts requests, so that the thread can tell whether the one that it finished is still the latest.
    quint64 m_request = 0;
    Status m_status;
    std::jthread m_thread;
};

} // namespace marey::document
