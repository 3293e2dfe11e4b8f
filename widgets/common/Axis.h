#pragma once

#include <QString>

#include <vector>

namespace marey::common {

/// A linear map from times or values to pixels.
struct Axis {
    double from = 0;
    double to = 1;
    double fromPixel = 0;
    double toPixel = 1;

    /// Pixels per unit; negative on an axis that points up.
    double scale() const { return (toPixel - fromPixel) / (to - from); }
    double pixel(double value) const { return fromPixel + (value - from) * scale(); }
    double value(double atPixel) const { return from + (atPixel - fromPixel) / scale(); }
};

enum class TimeUnit { Frames, Seconds };

/// The most decimals that are shown of a playhead between frames.
inline constexpr int frameDecimals = 2;

struct Tick {
    double pixel = 0;
    double value = 0;
    /// Empty on a minor tick.
    QString label;
};

/// Ticks at round values, with labels at least `spacing` pixels apart.
std::vector<Tick> valueTicks(const Axis &axis, double spacing);
/// The same for an axis in seconds, labelled in `unit`. No tick falls between frames that are counted.
std::vector<Tick> timeTicks(const Axis &axis, double fps, TimeUnit unit);
/// "48", "7.5" or "1.60 s".
QString timeLabel(double time, double fps, TimeUnit unit);

} // namespace marey::common
