#include "model/base/WorkerPool.h"

#include <QThread>

#include <chrono>

namespace marey {

namespace {

/// Waits for the value to change, spinning for about as long as the gap between two steps before it sleeps.
template <typename T>
void waitForChange(const std::atomic<T> &value, T old)
{
    const auto until = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
    while (value.load() == old && std::chrono::steady_clock::now() < until) {
    }
    value.wait(old);
}

} // namespace

WorkerPool::WorkerPool(int threads)
    : m_threadCount(threads > 0 ? threads : qEnvironmentVariableIntValue("MAREY_THREADS"))
{
    constexpr int mostThreads = 256;
    m_threadCount = std::min(m_threadCount > 0 ? m_threadCount : QThread::idealThreadCount(), mostThreads);
}

WorkerPool::~WorkerPool()
{
    for (std::jthread &thread : m_threads)
        thread.request_stop();
    ++m_round;
    m_round.notify_all();
}

void WorkerPool::run(int count, const std::function<void(int)> &task)
{
    if (count <= 1 || m_threadCount == 1) {
        for (int index = 0; index < count; ++index)
            task(index);
        return;
    }
    while (std::ssize(m_threads) < m_threadCount - 1)
        m_threads.emplace_back([this](const std::stop_token &stop) { work(stop); });
    m_task = &task;
    m_unfinished = count;
    m_untaken = count;
    ++m_round;
    m_round.notify_all();
    takeTasks();
    for (int left = m_unfinished; left > 0; left = m_unfinished)
        waitForChange(m_unfinished, left);
}

void WorkerPool::runOrThrow(int count, const std::function<void(int)> &task)
{
    std::vector<std::exception_ptr> thrown(count);
    run(count, [&](int index) {
        try {
            task(index);
        } catch (...) {
            thrown[index] = std::current_exception();
        }
    });
    for (const std::exception_ptr &exception : thrown) {
        if (exception)
            std::rethrow_exception(exception);
    }
}

void WorkerPool::runOnFrames(int frameCount, const std::function<void(FrameRange)> &task)
{
    constexpr int block = 128;
    runOrThrow((frameCount + block - 1) / block,
               [&](int index) { task({index * block, std::min((index + 1) * block, frameCount) - 1}); });
}

void WorkerPool::work(const std::stop_token &stop)
{
    for (unsigned round = m_round; !stop.stop_requested(); round = m_round) {
        takeTasks();
        waitForChange(m_round, round);
    }
}

void WorkerPool::takeTasks()
{
    for (int untaken = m_untaken; untaken > 0;) {
        if (!m_untaken.compare_exchange_weak(untaken, untaken - 1))
            continue;
        (*m_task)(untaken - 1);
        if (--m_unfinished == 0)
            m_unfinished.notify_one();
        untaken = m_untaken;
    }
}

} // namespace marey
