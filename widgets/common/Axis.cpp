#include "widgets/common/Axis.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace marey::common {

namespace {

/// Labelled steps are 1, 2 or 5 times a power of ten, and no step is smaller than `finest`.
std::vector<Tick> ticks(const Axis &axis, double spacing, double finest, const QString &suffix)
{
    const double wanted = std::max(spacing / std::abs(axis.scale()), finest);
    if (!std::isfinite(wanted) || wanted <= 0)
        return {};
    const double power = std::pow(10, std::floor(std::log10(wanted)));
    const double step = power * (wanted <= power ? 1 : wanted <= 2 * power ? 2 : wanted <= 5 * power ? 5 : 10);
    int parts = step == 2 * power ? 2 : 5;
    if (step / parts < finest)
        parts = 1;
    const int decimals = std::max(0, static_cast<int>(-std::floor(std::log10(step) + 1e-9)));

    std::vector<Tick> all;
    const double first = std::ceil(axis.from / step * parts - 1e-9);
    const int count = static_cast<int>(std::floor(axis.to / step * parts + 1e-9) - first) + 1;
    for (int i = 0; i < count; ++i) {
        const double value = (first + i) * step / parts;
        QString label;
        if (std::fmod(first + i, parts) == 0)
            label = (std::abs(value) < 1e7 ? QString::number(value, 'f', decimals) : QString::number(value)) + suffix;
        all.push_back({axis.pixel(value), value, label});
    }
    return all;
}

} // namespace

std::vector<Tick> valueTicks(const Axis &axis, double spacing)
{
    return ticks(axis, spacing, 0, {});
}

std::vector<Tick> timeTicks(const Axis &axis, double fps, TimeUnit unit)
{
    constexpr double spacing = 64;
    if (unit == TimeUnit::Seconds)
        return ticks(axis, spacing, 0, " s");
    return ticks({axis.from * fps, axis.to * fps, axis.fromPixel, axis.toPixel}, spacing, 1, {});
}

QString timeLabel(double time, double fps, TimeUnit unit)
{
    if (unit == TimeUnit::Seconds)
        return QString::number(time, 'f', fps > 100 ? 3 : 2) + " s";
    const double frame = QString::number(time * fps, 'f', frameDecimals).toDouble();
    return QString::number(frame, 'f', QLocale::FloatingPointShortest);
}

} // namespace marey::common
