#pragma once

#include <QLatin1String>
#include <QString>

#include <array>

namespace marey::animation {

struct NamedUnit {
    const char *name;
    double metres;
};

/// That of the CMU motion capture database.
inline constexpr double cmuUnit = 0.0254 / 0.45;

inline constexpr std::array<NamedUnit, 6> namedUnits{
    {{"m", 1}, {"dm", 0.1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}, {"cmu", cmuUnit}}};

/// "cm"; empty if this many metres have no name.
inline QString unitName(double metres)
{
    for (const NamedUnit &unit : namedUnits) {
        if (qFuzzyCompare(unit.metres, metres))
            return QLatin1String(unit.name);
    }
    return {};
}

} // namespace marey::animation
