#include "widgets/graph/CurvePainter.h"

#include "widgets/common/Marks.h"
#include "widgets/common/Theme.h"
#include "widgets/graph/TraceRaster.h"

#include <QPainter>

namespace marey::graph {

using namespace common;

namespace {

QColor faded(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

/// Hairlines are ten times as fast as wider ones, so those are kept for a few simple curves.
void paintLines(QPainter &painter, const QPolygonF &points, const QColor &color, bool wide)
{
    constexpr int mostWidePoints = 1500;
    painter.setPen(wide && points.size() <= mostWidePoints ? QPen(color, 1.7, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin)
                                                           : QPen(color, 0));
    painter.drawPolyline(points);
}

void paintControlPolygon(QPainter &painter, const CurvePlot &plot)
{
    QPolygonF corners;
    for (const scene::Key &key : plot.curve.keys())
        corners << plot.position(key);
    const eval::CompiledCurve::Repetition &repeat = plot.curve.function().curve().repetition();
    if (plot.curve.function().source()->extension == scene::Extension::Wrap && repeat.period > 0) {
        const scene::Key &first = plot.curve.keys().front();
        corners.resize(std::ssize(plot.curve.function().curve().keys()));
        corners << plot.position({first.time + repeat.period, first.value});
    }
    painter.setPen(QPen(faded(plot.curve.color(), 130), 0, Qt::DashLine));
    painter.drawPolyline(corners);
}

} // namespace

void paintValueGrid(QPainter &painter, const QRectF &area, const Axis &values)
{
    painter.setPen(colors::dimText);
    for (const Tick &tick : valueTicks(values, 22)) {
        if (tick.label.isEmpty())
            continue;
        const double y = std::floor(tick.pixel);
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), QColor(255, 255, 255, tick.value == 0 ? 36 : 13));
        if (y > area.top() + 6 && y < area.bottom() - 6)
            painter.drawText(QRectF(0, y - 8, area.left() - 6, 16), Qt::AlignRight | Qt::AlignVCenter, tick.label);
    }
}

void paintCurves(QPainter &painter, const QRectF &area, const std::vector<CurvePlot> &plots)
{
    const double pixelRatio = painter.device()->devicePixelRatioF();
    const bool few = plots.size() <= 12;
    std::optional<TraceRaster> raster;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const CurvePlot &plot : plots) {
        const eval::ChannelFunction &function = plot.curve.function();
        if (plot.curve.type() && plot.curve.type()->info.showsControlPolygon)
            paintControlPolygon(painter, plot);
        if (plot.isDense(pixelRatio)) {
            plot.trace(raster ? *raster : raster.emplace(area.size(), pixelRatio), area.top());
            continue;
        }
        // Faintly, what the channel would be with its keys muted, or unmuted.
        const bool active = function.hasActiveCurve();
        if (function.source() && (function.isCaptured() || !active))
            paintLines(painter, plot.lines(!active), faded(plot.curve.color(), 100), false);
        paintLines(painter, plot.lines(active), plot.curve.color(), few);
    }
    if (raster)
        raster->paint(painter, area.topLeft());
}

QString paintOverlay(QPainter &painter, const QRectF &area, const std::vector<CurvePlot> &plots, Overlay overlay)
{
    const bool velocity = overlay == Overlay::Velocity;
    std::vector<QPolygonF> lines(plots.size());
    double peak = 0;
    QString unit;
    // Among many curves, nobody follows one pixel by pixel.
    const int apart = 1 + static_cast<int>(plots.size() / 24);
    for (std::size_t i = 0; i < plots.size(); ++i) {
        for (int column = 0; column <= area.width(); column += apart) {
            const double x = area.left() + column;
            const eval::Derivatives at = plots[i].curve.derivatives(plots[i].time.value(x));
            lines[i] << QPointF(x, velocity ? at.velocity : at.acceleration);
            if (std::abs(lines[i].back().y()) > peak) {
                peak = std::abs(lines[i].back().y());
                unit = plots[i].curve.unit();
            }
        }
    }
    // Rounding in a straight line is not worth magnifying.
    peak = peak < 1e-7 ? 0 : peak;
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 0; i < plots.size(); ++i) {
        for (QPointF &point : lines[i])
            point.setY(area.center().y() - (peak > 0 ? point.y() / peak : 0) * 0.45 * area.height());
        painter.setPen(QPen(faded(plots[i].curve.color().lighter(125), 210), 0, velocity ? Qt::DashLine : Qt::DotLine));
        painter.drawPolyline(lines[i]);
    }
    const QString text = velocity ? QObject::tr("Dashed: velocity about the middle, up to %1 %2/s")
                                  : QObject::tr("Dotted: acceleration about the middle, up to %1 %2/s²");
    return text.arg(peak, 0, 'g', peak < 1e4 ? 4 : 6).arg(unit);
}

void paintHandles(QPainter &painter, const std::vector<HandleSpot> &handles)
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const HandleSpot &handle : handles) {
        const bool byHand =
            handle.key.handles == scene::Handles::Aligned || handle.key.handles == scene::Handles::Broken;
        painter.setPen(QPen(faded(colors::text, 170), 1,
                            handle.key.handles == scene::Handles::Broken ? Qt::DashLine : Qt::SolidLine));
        painter.drawLine(handle.keyAt, handle.at);
        painter.setPen(QPen(colors::text, 1.2));
        painter.setBrush(byHand ? colors::text : colors::base);
        if (handle.key.isWeighted())
            painter.drawRect(QRectF(handle.at - QPointF(2.5, 2.5), QSizeF(5, 5)));
        else
            painter.drawEllipse(handle.at, 3, 3);
    }
}

void paintKeys(QPainter &painter, const std::vector<CurvePlot> &plots, const GraphModel &model)
{
    std::vector<QPointF> selected;
    for (const CurvePlot &plot : plots) {
        const eval::ChannelFunction &function = plot.curve.function();
        const std::span<const scene::Key> keys = plot.curve.keys();
        QPointF previous(-100, 0);
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (keys[i].time < plot.time.from || keys[i].time > plot.time.to)
                continue;
            const QPointF at = plot.position(keys[i]);
            const bool counts = function.hasActiveCurve() && i < function.curve().keys().size();
            if (model.isSelected(plot.curve.channel(), keys[i].time)) {
                selected.push_back(at);
            } else if ((at - previous).manhattanLength() >= 3) {
                drawKeyMark(painter, at, counts ? colors::base : plot.curve.color(),
                            counts ? plot.curve.color() : colors::base, 4.8);
                previous = at;
            }
        }
    }
    for (const QPointF &at : selected)
        drawKeyMark(painter, at, colors::base, colors::key, 5.8);
}

void paintNotes(QPainter &painter, const QRectF &area, const std::vector<std::pair<QString, QColor>> &notes)
{
    double y = area.bottom() - 22;
    for (const auto &[note, color] : notes) {
        const QString text =
            painter.fontMetrics().elidedText(note, Qt::ElideRight, static_cast<int>(area.width()) - 28);
        // Centred, because the playhead and the first and last keys usually stand at the edges.
        const double width = painter.fontMetrics().horizontalAdvance(text) + 12;
        const QRectF box(std::round(area.center().x() - width / 2), y, width, 18);
        painter.setPen(Qt::NoPen);
        painter.setBrush(faded(colors::window, 230));
        painter.drawRoundedRect(box, 3, 3);
        painter.setPen(color);
        painter.drawText(box, Qt::AlignCenter, text);
        y -= 20;
    }
}

} // namespace marey::graph
