#include "model/eval/curves/Flatten.h"

#include <algorithm>
#include <cmath>

namespace marey::eval {

namespace {

/// In pixels, from the nearest point of the line between the piece's ends.
double distanceFromChord(const CubicPiece &piece, CurvePoint point, const FlattenView &view)
{
    const double chordX = (piece[3].time - piece[0].time) * view.pixelsPerSecond;
    const double chordY = (piece[3].value - piece[0].value) * view.pixelsPerUnit;
    const double x = (point.time - piece[0].time) * view.pixelsPerSecond;
    const double y = (point.value - piece[0].value) * view.pixelsPerUnit;
    const double squared = chordX * chordX + chordY * chordY;
    const double along = squared > 0 ? std::clamp((x * chordX + y * chordY) / squared, 0.0, 1.0) : 0;
    return std::hypot(x - along * chordX, y - along * chordY);
}

/// Adds the points after the piece's first. It lies within its control points, so they bound its error.
void subdivide(const CubicPiece &piece, const FlattenView &view, int depth, std::vector<CurvePoint> &points)
{
    constexpr int deepest = 16;
    if (depth == deepest || std::max(distanceFromChord(piece, piece[1], view),
                                     distanceFromChord(piece, piece[2], view)) <= view.tolerance) {
        points.push_back(piece[3]);
        return;
    }
    const auto [first, second] = split(piece);
    subdivide(first, view, depth + 1, points);
    subdivide(second, view, depth + 1, points);
}

/// Adds what lies between two of the pieces' own times, moved by `shift`.
void addSpan(std::span<const CubicPiece> pieces, double from, double to, CurvePoint shift, const FlattenView &view,
             std::vector<CurvePoint> &points)
{
    const std::size_t first = points.size();
    if (from < pieces.front()[0].time)
        points.push_back({from, pieces.front()[0].value});
    auto piece = std::ranges::lower_bound(pieces, from, {}, [](const CubicPiece &p) { return p[3].time; });
    for (; piece != pieces.end() && (*piece)[0].time <= to; ++piece) {
        CubicPiece part = *piece;
        if (part[3].time > to)
            part = split(part, parameterAt(part, to)).first;
        if (part[0].time < from)
            part = split(part, parameterAt(part, from)).second;
        if (points.size() == first || points.back() != part[0])
            points.push_back(part[0]);
        subdivide(part, view, 0, points);
    }
    if (points.size() == first)
        points.push_back({from, pieces.back()[3].value});
    if (points.back().time < to)
        points.push_back({to, points.back().value});
    for (std::size_t i = first; i < points.size(); ++i)
        points[i] = points[i] + shift;
}

Interval rangeOf(const std::vector<CurvePoint> &points)
{
    const auto [least, greatest] = std::ranges::minmax(points, {}, &CurvePoint::value);
    return {least.value, greatest.value};
}

} // namespace

std::vector<CurvePoint> flatten(const CompiledCurve &curve, const FlattenView &view)
{
    std::vector<CurvePoint> points;
    const auto [start, period, rise] = curve.repetition();
    if (period == 0) {
        addSpan(curve.pieces(), view.fromTime, view.toTime, {}, view, points);
    } else if (period * view.pixelsPerSecond >= 1) {
        const double firstTurn = std::floor((view.fromTime - start) / period);
        for (int i = 0; points.empty() || start + (firstTurn + i) * period < view.toTime; ++i) {
            const CurvePoint shift = (firstTurn + i) * CurvePoint{period, rise};
            addSpan(curve.pieces(), std::max(start, view.fromTime - shift.time),
                    std::min(start + period, view.toTime - shift.time), shift, view, points);
        }
    } else {
        addSpan(curve.pieces(), start, start + period, {}, view, points);
        const Interval band = rangeOf(std::exchange(points, {}));
        const int columns = std::max(1, static_cast<int>((view.toTime - view.fromTime) * view.pixelsPerSecond));
        for (int column = 0; column <= columns; ++column) {
            const double time = std::lerp(view.fromTime, view.toTime, static_cast<double>(column) / columns);
            const double risen = std::floor((time - start) / period) * rise;
            points.insert(points.end(), {{time, band.min + risen}, {time, band.max + risen}});
        }
    }
    return points;
}

Interval valueRange(const CompiledCurve &curve, double fromTime, double toTime)
{
    Interval hull{curve.pieces()[0][0].value, curve.pieces()[0][0].value};
    for (const CubicPiece &piece : curve.pieces()) {
        for (const CurvePoint &point : piece)
            hull = {std::min(hull.min, point.value), std::max(hull.max, point.value)};
    }
    const auto perThousand = [](double span) { return span > 0 ? 1000 / span : 1; };
    return rangeOf(
        flatten(curve, {fromTime, toTime, perThousand(toTime - fromTime), perThousand(hull.max - hull.min)}));
}

} // namespace marey::eval
