#include "particles/emitter/Schedule.h"

#include "particles/emitter/Limit.h"
#include "particles/emitter/Population.h"

#include <algorithm>

namespace marey::particles {

using namespace plugin;

Schedule::Schedule(SimulationHost &host)
    : m_period(host, host.system(), "period"),
      m_start(host, host.system(), "start"),
      m_stop(host, host.system(), "stop"),
      m_steadyPeriod(m_period.at(host, 0))
{}

std::optional<std::vector<double>> Schedule::advance(SimulationHost &host, double from, double to, double most)
{
    std::vector<double> times;
    m_vanishedAt.reset();
    if (!m_began) {
        const double start = m_start.at(host, to);
        if (start > to + sameTime)
            return times;
        m_began = std::max(start, from);
    }
    from = std::max(from, *m_began);
    if (!m_stop.isAnimated())
        to = std::min(to, m_stop.at(host, to));
    if (to + sameTime < from)
        return times;
    const bool fits = m_period.isAnimated()
                          ? countKeyed(host, rateAt(host, from), rateAt(host, std::max(from, to)), most, times)
                          : countSteady(to, most, times);
    if (!fits)
        return std::nullopt;
    std::erase_if(times, [&](double time) { return time > m_stop.at(host, time) + sameTime; });
    return times;
}

Schedule::Rate Schedule::rateAt(SimulationHost &host, double time)
{
    const double period = m_period.at(host, time);
    if (period <= shortestPeriod)
        m_vanishedAt = std::min(time, m_vanishedAt.value_or(time));
    return {time, 1 / period};
}

bool Schedule::countSteady(double to, double most, std::vector<double> &times)
{
    const double last = std::floor((to + sameTime - *m_began) / m_steadyPeriod);
    if (last - m_next >= most)
        return false;
    for (; m_next <= last; ++m_next)
        times.push_back(*m_began + m_next * m_steadyPeriod);
    return true;
}

/// Halves the span until the rate is as good as straight in each piece, which also closes in on a curve's jumps.
bool Schedule::countKeyed(SimulationHost &host, Rate first, Rate last, double most, std::vector<double> &times)
{
    constexpr double longestPiece = 1.0 / 120;
    constexpr double shortestPiece = 1e-11;
    constexpr double straightEnough = 1e-5;
    const double width = last.time - first.time;
    const Rate middle = rateAt(host, first.time + width / 2);
    const bool isBent = std::abs(first.value + last.value - 2 * middle.value) > straightEnough * middle.value;
    if (width > longestPiece ||
        (isBent && width > shortestPiece && middle.time > first.time && middle.time < last.time))
        return countKeyed(host, first, middle, most, times) && countKeyed(host, middle, last, most, times);

    const double before = m_phase;
    m_phase += width * (first.value + 4 * middle.value + last.value) / 6;
    const double lastPassed = std::floor(m_phase + sameTime * last.value);
    if (static_cast<double>(times.size()) + lastPassed - m_next >= most)
        return false;
    for (; m_next <= lastPassed; ++m_next) {
        // Solves for the part of the piece that holds this share of the area under a straight rate.
        const double share = m_phase > before ? std::clamp((m_next - before) / (m_phase - before), 0.0, 1.0) : 0;
        const double rate = std::sqrt(std::lerp(first.value * first.value, last.value * last.value, share));
        times.push_back(first.time + width * share * (first.value + last.value) / (first.value + rate));
    }
    return true;
}

} // namespace marey::particles
