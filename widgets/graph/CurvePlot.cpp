#include "widgets/graph/CurvePlot.h"

#include "model/eval/curves/Flatten.h"
#include "widgets/graph/TraceRaster.h"

namespace marey::graph {

namespace {

/// The times at which to evaluate a captured curve: every sample, every key, and enough between them for the arcs.
std::vector<double> sampleTimes(const ShownCurve &curve, const common::Axis &axis)
{
    constexpr double pixelsApart = 3;
    const double pixelsPerSample = axis.scale() / curve.sampleRate();
    const double rate =
        pixelsPerSample < 0.25 ? axis.scale() : curve.sampleRate() * std::ceil(pixelsPerSample / pixelsApart);
    const double origin = curve.function().isWorkedOut() ? 0 : curve.function().capture().takeAt(axis.from).strip.start;
    const double first = std::floor((axis.from - origin) * rate);
    std::vector<double> times(static_cast<std::size_t>((axis.to - axis.from) * rate) + 3);
    for (std::size_t i = 0; i < times.size(); ++i)
        times[i] = origin + (first + static_cast<double>(i)) / rate;

    const auto evenly = std::ssize(times);
    for (const scene::Key &key : curve.keys()) {
        if (key.time > axis.from && key.time < axis.to)
            times.insert(times.end(), {key.time - 4 * sameTime, key.time});
    }
    std::inplace_merge(times.begin(), times.begin() + evenly, times.end());
    return times;
}

} // namespace

QPointF CurvePlot::position(double atTime, double atValue) const
{
    // QPainter loses lines whose ends are much further off.
    constexpr double far = 1e6;
    return {std::clamp(time.pixel(atTime), -far, far), std::clamp(value.pixel(atValue), -far, far)};
}

QPolygonF CurvePlot::lines(bool withKeys) const
{
    const eval::ChannelFunction &function = curve.function();
    QPolygonF points;
    if (function.isCaptured()) {
        for (const double at : sampleTimes(curve, time))
            points << position(at, function.base(at) + (withKeys ? function.curve().value(at) : 0));
    } else if (withKeys && function.turnsShortest()) {
        for (int x = static_cast<int>(time.fromPixel); x <= time.toPixel; ++x)
            points << position(time.value(x), function.value(time.value(x)));
    } else if (withKeys && function.source()) {
        const eval::FlattenView view{time.from, time.to, time.scale(), std::abs(value.scale()), 0.1};
        for (const eval::CurvePoint &point : eval::flatten(function.curve(), view))
            points << position(point.time, point.value);
    } else {
        points << position(time.from, function.value(0)) << position(time.to, function.value(0));
    }
    return points;
}

void CurvePlot::trace(TraceRaster &raster, double top) const
{
    const eval::ChannelFunction &function = curve.function();
    const bool hasOffset = function.hasActiveCurve();
    const double step = 1 / (time.scale() * raster.pixelRatio());
    const double gain = value.scale() * raster.pixelRatio();
    const double bias = (value.pixel(0) - top) * raster.pixelRatio();
    const QRgb color = curve.color().rgb();

    double offsetBefore = hasOffset ? function.curve().value(time.from) : 0;
    for (int column = 0; column < raster.width(); ++column) {
        const double from = time.from + column * step;
        const Interval bounds = curve.capturedBetween(from, from + step, 2);
        const double offset = hasOffset ? function.curve().value(from + step) : 0;
        raster.fill(column, (bounds.max + std::max(offset, offsetBefore)) * gain + bias,
                    (bounds.min + std::min(offset, offsetBefore)) * gain + bias, color);
        offsetBefore = offset;
    }
}

} // namespace marey::graph
