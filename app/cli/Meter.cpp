#include "app/cli/Meter.h"

#include "app/cli/Console.h"

#include <condition_variable>
#include <mutex>

namespace marey::cli {

QString timeLeft(double seconds, double fraction)
{
    if (fraction < 0.001 || fraction >= 1 || seconds < 1)
        return {};
    const double left = seconds * (1 - fraction) / fraction;
    return left < 100 ? QString("about %1 s left").arg(std::ceil(left))
                      : QString("about %1 min left").arg(std::round(left / 60));
}

Meter::Meter(const QString &doing)
{
    if (doing.isEmpty() || !showsStatus())
        return;
    m_watcher = std::jthread([this, doing](const std::stop_token &stop) {
        QElapsedTimer clock;
        clock.start();
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any stopped;
        const auto endsWithin = [&](int milliseconds) {
            return stopped.wait_for(lock, stop, std::chrono::milliseconds(milliseconds),
                                    [&] { return stop.stop_requested(); });
        };
        if (endsWithin(1000))
            return;
        double last = 0;
        for (bool hasEnded = false; !hasEnded; hasEnded = endsWithin(250)) {
            // Work of several passes counts each from zero.
            if (const double now = fraction(); now < std::exchange(last, now) - 0.5)
                clock.restart();
            const QString left = timeLeft(1e-3 * static_cast<double>(clock.elapsed()), fraction());
            showStatus(QString("marey: %1, %2%").arg(doing).arg(static_cast<int>(100 * fraction())) +
                       (left.isEmpty() ? left : ", " + left));
        }
        showStatus({});
    });
}

} // namespace marey::cli
