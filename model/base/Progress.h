#pragma once

#include "model/base/Result.h"

#include <atomic>

namespace marey {

/// Passed to work that may take long. The worker reports and polls; any thread may watch and cancel.
class Progress
{
public:
    /// Notes the fraction done, from 0 to 1. False means that the work should stop.
    bool report(double fraction)
    {
        m_fraction.store(fraction, std::memory_order_relaxed);
        return !isCancelled();
    }

    double fraction() const { return m_fraction.load(std::memory_order_relaxed); }
    void cancel() { m_cancelled.store(true, std::memory_order_relaxed); }
    bool isCancelled() const { return m_cancelled.load(std::memory_order_relaxed); }

private:
    std::atomic<double> m_fraction = 0;
    std::atomic<bool> m_cancelled = false;
};

/// The failure of work whose Progress was cancelled.
inline Diagnostic cancelled()
{
    return {"cancelled"};
}

} // namespace marey
