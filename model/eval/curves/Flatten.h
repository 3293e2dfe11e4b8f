#pragma once

#include "model/eval/curves/CompiledCurve.h"

namespace marey::eval {

/// What of a curve is to be drawn, and how finely.
struct FlattenView {
    double fromTime = 0;
    double toTime = 1;
    double pixelsPerSecond = 1;
    double pixelsPerUnit = 1;
    /// The most, in pixels, that the lines may stray from the curve.
    double tolerance = 0.2;
};

/// Points to join with straight lines, covering the view's times, by adaptive de Casteljau subdivision. A jump in value
/// gives two points at one time. Repeats narrower than a pixel are drawn as a band, so the count stays bounded.
std::vector<CurvePoint> flatten(const CompiledCurve &curve, const FlattenView &view);

/// The least and the greatest value that the curve takes between two times, to a thousandth of its height.
Interval valueRange(const CompiledCurve &curve, double fromTime, double toTime);

} // namespace marey::eval
