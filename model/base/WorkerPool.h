#pragma once

#include "model/base/Timing.h"

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace marey {

/// A parallel loop whose start costs about a microsecond, since a step of 100,000 particles takes only a few hundred.
/// QThreadPool's queue and wake-up would cost a tenth of that. One thread uses a pool at a time.
class WorkerPool
{
public:
    /// Counting the caller's. By default MAREY_THREADS, or else one for each core. They start when first needed.
    explicit WorkerPool(int threads = 0);
    ~WorkerPool();

    void run(int count, const std::function<void(int)> &task);
    /// For tasks that may throw. Once all are done, the exception of the first that did is thrown again.
    void runOrThrow(int count, const std::function<void(int)> &task);
    void runBoth(const std::function<void()> &one, const std::function<void()> &other)
    {
        runOrThrow(2, [&](int index) { index == 0 ? one() : other(); });
    }
    /// The same, for the blocks that these frames are cut into. They are alike on any number of threads.
    void runOnFrames(int frameCount, const std::function<void(FrameRange)> &task);

private:
    void work(const std::stop_token &stop);
    void takeTasks();

    int m_threadCount;
    const std::function<void(int)> *m_task = nullptr;
    /// The tasks that no thread has taken yet; zero or less when there are none.
    std::atomic<int> m_untaken = 0;
    std::atomic<int> m_unfinished = 0;
    std::atomic<unsigned> m_round = 0;
    std::vector<std::jthread> m_threads;
};

} // namespace marey
