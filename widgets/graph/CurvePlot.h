#pragma once

#include "widgets/common/Axis.h"
#include "widgets/graph/ShownCurve.h"

#include <QPolygonF>

namespace marey::graph {

class TraceRaster;

/// A curve, and where its times and values are on the screen.
struct CurvePlot {
    const ShownCurve &curve;
    common::Axis time;
    common::Axis value;

    QPointF position(double atTime, double atValue) const;
    QPointF position(const scene::Key &key) const { return position(key.time, curve.keyValue(key)); }

    /// Whether it has more samples than the view has pixels, and so is better traced than drawn as lines.
    bool isDense(double pixelRatio) const { return curve.sampleRate() > time.scale() * pixelRatio; }
    /// Lines within a fraction of a pixel of the curve, with or without its keys' effect.
    QPolygonF lines(bool withKeys) const;
    /// Fills, in each column of the raster, all that the resulting curve passes through. It must be captured.
    void trace(TraceRaster &raster, double top) const;
};

} // namespace marey::graph
