#include "model/sources/walk/Waits.h"

#include "model/animation/Smooth.h"

namespace marey::animation {

Waits::Waits(const Path &path, const Course::Options &options)
{
    constexpr double ramp = 1;
    constexpr double probe = 0.05;
    // In legs' lengths a second.
    constexpr double still = 0.02;
    constexpr double stopping = 0.25;
    constexpr double going = 1.1;

    for (const Course::Interlude &interlude : options.interludes) {
        const double lag = lagAt(interlude.times.max + 2 * ramp);
        const auto speedAt = [&](double time) {
            return path.velocity((time - lag) * options.speed).norm() * options.speed / options.scale /
                   options.legLength;
        };
        Wait wait{{interlude.times.min + interlude.fade / 2, interlude.times.max - interlude.fade / 2}, ramp};
        m_keepsGoing.push_back(std::min(speedAt(wait.times.min), interlude.speed / options.legLength) > going);
        if (m_keepsGoing.back())
            continue;
        if (speedAt(wait.times.min + interlude.fade) < stopping) {
            // The path has a rest here. It waits only if it would set off too soon.
            double setsOff = wait.times.min;
            while (setsOff < wait.times.max && speedAt(setsOff + probe) <= std::max(still, speedAt(setsOff)))
                setsOff += probe;
            wait = {{setsOff, wait.times.max}, 0};
        }
        if (!m_waits.empty() && wait.times.min - wait.ramp < m_waits.back().times.max + m_waits.back().ramp)
            m_waits.back().times.max = wait.times.max;
        else if (wait.times.min < wait.times.max)
            m_waits.push_back(wait);
    }
}

double Waits::lagAt(double time) const
{
    double lag = 0;
    for (const auto &[times, ramp] : m_waits)
        lag += easedDistance(time - times.min + ramp, ramp) - easedDistance(time - times.max, ramp);
    return lag;
}

} // namespace marey::animation
