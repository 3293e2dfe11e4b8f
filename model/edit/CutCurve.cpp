#include "model/edit/CutCurve.h"

#include "model/eval/curves/CompiledCurve.h"
#include "model/expression/Expression.h"
#include "model/scene/ExpressionType.h"

#include <algorithm>
#include <cmath>

namespace marey::edit {

using namespace scene;
using eval::CompiledCurve;
using eval::CubicPiece;
using eval::CurvePoint;

namespace {

using CurvePieces = std::vector<CubicPiece>;

/// Seconds. Keys cannot share a time, so a jump takes this long on a type that has none.
constexpr double jumpTime = 1e-6;
/// Seconds. The control points of a briefer piece would count as one key.
constexpr double briefestPiece = 10 * sameTime;

bool differsVisibly(double a, double b)
{
    return !(std::abs(a - b) <= 1e-7 * std::max(1.0, std::abs(a)));
}

CubicPiece pieceBetween(CubicPiece piece, double from, double to)
{
    if (piece[3].time > to)
        piece = eval::split(piece, eval::parameterAt(piece, to)).first;
    if (piece[0].time < from)
        piece = eval::split(piece, eval::parameterAt(piece, from)).second;
    const bool rises = std::ranges::adjacent_find(piece, std::greater_equal(), &CurvePoint::time) == piece.end();
    return rises ? piece : plugin::linePiece(piece[0], piece[3]);
}

/// The curve up to `end` with its repeats written out, and then a piece of no duration that has its value there.
/// Empty if the repeats would come to more pieces than there are frames.
CurvePieces piecesUntil(const CompiledCurve &curve, double end, int frameCount)
{
    const auto [start, period, rise] = curve.repetition();
    const bool repeats = period > 0;
    const double from = std::min(0.0, repeats ? start : curve.pieces().front()[0].time);
    const double firstTurn = repeats ? std::floor((from - start) / period) : 0;
    const double turns = repeats ? std::floor((end - start) / period) - firstTurn + 1 : 1;
    if ((turns - 2) * static_cast<double>(curve.pieces().size()) > frameCount)
        return {};

    CurvePieces pieces;
    for (int turn = 0; turn < turns; ++turn) {
        const CurvePoint shift = (firstTurn + turn) * CurvePoint{period, rise};
        const double first = repeats ? std::max(from, start + shift.time) : from;
        const double last = repeats ? std::min(end, start + shift.time + period) : end;
        for (CubicPiece piece : curve.pieces()) {
            for (CurvePoint &point : piece)
                point = point + shift;
            if (std::min(piece[3].time, last) - std::max(piece[0].time, first) > briefestPiece)
                pieces.push_back(pieceBetween(piece, first, last));
        }
    }
    const CurvePoint last{end, curve.value(end)};
    if (!pieces.empty() && pieces.back()[3].time < end - briefestPiece)
        pieces.push_back(plugin::linePiece(pieces.back()[3], last));
    pieces.push_back(plugin::linePiece(last, last));
    return pieces;
}

/// With a steep line in place of each jump.
CurvePieces withoutJumps(const CurvePieces &pieces)
{
    CurvePieces joined;
    for (const CubicPiece &piece : pieces) {
        if (!joined.empty() && differsVisibly(joined.back()[3].value, piece[0].value) &&
            joined.back()[0].time < piece[0].time - 2 * jumpTime) {
            joined.back() = pieceBetween(joined.back(), joined.back()[0].time, piece[0].time - jumpTime);
            joined.push_back(plugin::linePiece(joined.back()[3], piece[0]));
        }
        joined.push_back(piece);
    }
    return joined;
}

/// A key at each point. One that `source` has there already keeps its handles.
std::vector<Key> keysOnPoints(const std::vector<CurvePoint> &points, const Curve &source)
{
    std::vector<Key> keys;
    for (const CurvePoint &point : points) {
        const std::optional<int> own = source.keyAt(point.time);
        const bool isOwn = own && !differsVisibly(source.keys[*own].value, point.value);
        keys.push_back(isOwn ? source.keys[*own] : Key{point.time, point.value});
    }
    return keys;
}

/// Sets the handles of the keys whose slopes would not otherwise be those of the pieces that they start.
void pinSlopes(Curve &curve, const CurvePieces &pieces, const eval::Context &context)
{
    const auto slope = [](CurvePoint from, CurvePoint to) { return (to.value - from.value) / (to.time - from.time); };
    const CompiledCurve unpinned(curve, 0, context);
    for (std::size_t i = 0; pieces.size() > 1 && i < pieces.size(); ++i) {
        const bool isLast = i + 1 == pieces.size();
        const double in = i == 0 ? slope(pieces[0][0], pieces[0][1]) : slope(pieces[i - 1][2], pieces[i - 1][3]);
        const double out = isLast ? in : slope(pieces[i][0], pieces[i][1]);
        Key &key = curve.keys[i];
        const auto [hasIn, hasOut] = unpinned.slopesAt(key);
        if ((i == 0 || !differsVisibly(in, hasIn)) && (isLast || !differsVisibly(out, hasOut)))
            continue;
        if (differsVisibly(in, out))
            key.setHandles(Handles::Broken, in, out);
        else
            key.setHandles(Handles::Aligned, out, out);
    }
}

/// The nearest that a type comes to the pieces, with keys at their ends or, for a Bézier, at their control points.
Curve curveThrough(const CurvePieces &pieces, const QString &type, const Curve &source, const eval::Context &context)
{
    std::vector<CurvePoint> points;
    for (const CubicPiece &piece : pieces)
        points.insert(points.end(), piece.begin(),
                      piece.begin() + (type == u"bezier" && &piece != &pieces.back() ? 3 : 1));
    Curve curve{type, keysOnPoints(points, source), Extension::Hold, source.muted, source.parameters};
    if (const CurveType *known = context.catalog().curveType(type); known && known->info.usesSlopes)
        pinSlopes(curve, pieces, context);
    return curve;
}

bool followsPieces(const CompiledCurve &curve, const CurvePieces &pieces)
{
    // From the end, where a difference is likeliest.
    return std::ranges::all_of(pieces.rbegin(), pieces.rend(), [&](const CubicPiece &piece) {
        // The last is just before a jump, which a loop with another period would make early.
        const double last = eval::parameterAt(piece, piece[3].time - 2 * jumpTime);
        return std::ranges::none_of(std::array{0.0, 0.3 * last, 0.6 * last, last}, [&](double u) {
            const CurvePoint point = eval::pointOn(piece, u);
            return differsVisibly(point.value, curve.value(point.time));
        });
    });
}

/// An expression's keys only mark the span that it repeats, so the formula takes over whatever repeats showed.
Curve cutExpression(Curve kept, const CompiledCurve &whole)
{
    const auto [start, period, rise] = whole.repetition();
    if (period > 0 && start > sameTime)
        setExpression(kept, expression::repeated(expressionOf(kept), start, period, rise));
    kept.extension = Extension::Hold;
    return kept;
}

} // namespace

Curve cutCurve(const Curve &curve, double end, const Timing &before, const Timing &after, const eval::Context &context)
{
    Curve kept = curve;
    std::erase_if(kept.keys, [&](const Key &key) { return key.time > end + sameTime; });
    const bool wraps = curve.extension == Extension::Wrap;
    if (kept.keys.size() == curve.keys.size() && !wraps)
        return curve;
    const CompiledCurve whole(curve, before.length, context);
    if (isExpression(curve))
        return cutExpression(std::move(kept), whole);

    if (const CurvePieces pieces = piecesUntil(whole, end, after.allFrames().count()); !pieces.empty()) {
        const auto fits = [&](const Curve &tried) { return followsPieces({tried, after.length, context}, pieces); };
        if (!kept.keys.empty() && (wraps || curve.extension == Extension::Hold) && fits(kept))
            return kept;
        if (Curve tried = curveThrough(pieces, curve.type, curve, context); fits(tried))
            return tried;
        const CurvePieces joined = withoutJumps(pieces);
        for (const QString &type : {curve.type, QString("hermite"), QString("bezier")}) {
            if (Curve tried = curveThrough(joined, type, curve, context); fits(tried))
                return tried;
        }
    }
    return keyedOnEveryFrame(curve, before, context, after.allFrames());
}

Curve keyedOnEveryFrame(const Curve &curve, const Timing &timing, const eval::Context &context, FrameRange frames)
{
    const CompiledCurve compiled(curve, timing.length, context);
    Curve baked{.muted = curve.muted};
    for (int frame = frames.first; frame <= frames.last; ++frame)
        baked.keys.push_back({timing.timeOf(frame - frames.first), compiled.value(timing.timeOf(frame))});
    return baked;
}

} // namespace marey::edit
