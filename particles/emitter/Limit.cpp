#include "particles/emitter/Limit.h"

#include "particles/Properties.h"
#include "particles/emitter/Population.h"

#include <QLocale>

#include <algorithm>

namespace marey::particles {

using namespace plugin;

namespace {

/// How many seconds are looked ahead. What happens later than that may well never be asked for.
constexpr double horizon = 120;

QString grouped(double count)
{
    return count < 1e15 ? QLocale(QLocale::English).toString(count, 'f', 0) : QString::number(count, 'g', 3);
}

struct Settings {
    explicit Settings(SimulationHost &host)
        : period(host, host.system(), "period"),
          burst(host, host.system(), "burst"),
          lifetime(host, host.system(), "lifetime"),
          start(host, host.system(), "start"),
          stop(host, host.system(), "stop")
    {}

    Parameter period;
    Parameter burst;
    Parameter lifetime;
    Parameter start;
    Parameter stop;
};

QString foreseeSteady(SimulationHost &host, const Settings &settings)
{
    const double period = settings.period.at(host, 0);
    const double start = settings.start.at(host, 0);
    const double span =
        std::min({settings.lifetime.at(host, 0) - sameTime, settings.stop.at(host, 0) - start + sameTime, horizon});
    const double bursts = span < 0 ? 0 : std::floor(span / period) + 1;
    const double count = bursts * std::round(settings.burst.at(host, 0));
    return count > mostParticles ? tooManyParticles(count, start + (bursts - 1) * period) : QString();
}

/// Keeps a tally of births and deaths, in ticks.
QString foreseeKeyed(SimulationHost &host, const Settings &settings)
{
    constexpr double tick = 1.0 / 60;
    constexpr auto ticks = static_cast<int>(horizon / tick);
    std::vector<double> deaths(ticks + 1);
    std::optional<double> phase;
    double alive = 0;
    for (int index = 0; index < ticks; ++index) {
        const double time = (index + 0.5) * tick;
        alive -= deaths[index];
        if (!phase && time < settings.start.at(host, time))
            continue;
        const double before = phase ? std::floor(*phase) : -1;
        phase = phase.value_or(0) + tick / settings.period.at(host, time);
        if (time + tick / 2 > settings.stop.at(host, time))
            continue;
        // Lives are rounded down, so that what fits is not refused.
        const double lives = std::floor(settings.lifetime.at(host, time) / tick);
        const double born = lives < 1 ? 0 : (std::floor(*phase) - before) * std::round(settings.burst.at(host, time));
        alive += born;
        deaths[static_cast<int>(std::min<double>(index + lives, ticks))] += born;
        if (alive > mostParticles * 1.01) {
            const bool vanishes = settings.period.isAnimated() && settings.period.at(host, time) <= shortestPeriod;
            return vanishes ? periodVanishes(time) : tooManyParticles(alive, time + tick / 2);
        }
    }
    return {};
}

} // namespace

QString tooManyParticles(double count, double time)
{
    return QString("it would have %1 particles at %2 s, and the limit is %3; lengthen the period, or lower the burst "
                   "or the lifetime")
        .arg(grouped(count), QString::number(time, 'g', 4), grouped(mostParticles));
}

QString tooManyBursts(double time)
{
    return QString("it would have more than the limit of %1 bursts in one step at %2 s; lengthen the period")
        .arg(grouped(mostParticles), QString::number(time, 'g', 4));
}

QString tooManyIdleBursts(double time)
{
    return QString("at %1 s it would have more than the limit of %2 bursts a second that are empty or die at once; "
                   "lengthen the period")
        .arg(QString::number(time, 'g', 4), grouped(mostIdleBursts));
}

QString periodVanishes(double time)
{
    return QString("its period's curve reaches zero at about %1 s, which would emit without end; if it overshoots "
                   "between keys, flatten their tangents or choose a linear curve")
        .arg(QString::number(time, 'g', 3));
}

QString foreseeLimit(SimulationHost &host)
{
    const Settings settings(host);
    const bool isKeyed = std::ranges::any_of(
        std::array{settings.period, settings.burst, settings.lifetime, settings.start, settings.stop},
        &Parameter::isAnimated);
    return isKeyed ? foreseeKeyed(host, settings) : foreseeSteady(host, settings);
}

} // namespace marey::particles
