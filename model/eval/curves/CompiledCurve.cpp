#include "model/eval/curves/CompiledCurve.h"

#include "model/base/Timing.h"
#include "model/eval/curves/ExpressionCurve.h"
#include "model/scene/ExpressionType.h"

#include <QJsonArray>

#include <algorithm>
#include <cmath>

namespace marey::eval {

using namespace scene;

namespace {

double chordSlope(const plugin::CurveKey &from, const plugin::CurveKey &to)
{
    return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

std::vector<plugin::CurveKey> keysThatCount(const Curve &curve, double length, bool wrap)
{
    std::vector<plugin::CurveKey> keys;
    for (const Key &key : curve.keys) {
        if (!wrap || keys.empty() || key.time < keys.front().time + length - sameTime)
            keys.push_back({key.time, key.value});
    }
    const plugin::CurveInput input{.keys = keys, .length = length, .wrap = wrap};
    for (int i = 0; i < std::ssize(keys); ++i) {
        const Key &key = curve.keys[i];
        if (key.handles == Handles::Automatic)
            continue;
        const bool linear = key.handles == Handles::Linear;
        keys[i].slopeIn = linear ? chordSlope(input.key(i - 1), keys[i]) : key.slopeIn;
        keys[i].slopeOut = linear ? chordSlope(keys[i], input.key(i + 1)) : key.slopeOut;
    }
    return keys;
}

bool areUsable(const std::vector<CubicPiece> &pieces)
{
    const auto isFinite = [](CurvePoint point) { return std::isfinite(point.time) && std::isfinite(point.value); };
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const bool joined = i == 0 || std::abs(pieces[i][0].time - pieces[i - 1][3].time) <= 1e-6;
        if (!joined || pieces[i][3].time < pieces[i][0].time - sameTime || !std::ranges::all_of(pieces[i], isFinite))
            return false;
    }
    return true;
}

plugin::CurveOutput standIn(const plugin::CurveInput &input, const QString &reason)
{
    plugin::CurveOutput output{.note = reason + ", so straight lines stand in."};
    for (int i = 0; i < input.spanCount(); ++i)
        output.pieces.push_back(plugin::linePiece(input.key(i).point(), input.key(i + 1).point()));
    return output;
}

/// Moves a control point along its handle, to this many seconds from its key.
void setHandleLength(CurvePoint &control, CurvePoint key, double seconds)
{
    if (control.time != key.time)
        control = key + seconds / std::abs(control.time - key.time) * (control - key);
}

/// Gives each span the shape that its keys ask for. Plugins know nothing of it, so it serves any that gives a piece for
/// each span. A key that does not leave smoothly has its slope written into `keys`, as its piece no longer shows that.
void shapeSpans(std::vector<CubicPiece> &pieces, const Curve &curve, std::span<plugin::CurveKey> keys)
{
    const std::size_t spans = pieces.size();
    for (std::size_t span = 0; span < spans; ++span) {
        CubicPiece &piece = pieces[span];
        const Key &from = curve.keys[span];
        const Key &to = curve.keys[(span + 1) % keys.size()];
        const CurvePoint end = piece[3];
        if (from.leaves == Leaving::Smooth) {
            if (from.isWeighted())
                setHandleLength(piece[1], piece[0], from.weightOut * (end.time - piece[0].time));
            if (to.isWeighted())
                setHandleLength(piece[2], end, to.weightIn * (end.time - piece[0].time));
            continue;
        }
        const double slope = derivativesOn(piece, 0).velocity;
        keys[span].slopeIn = keys[span].slopeIn.value_or(slope);
        keys[span].slopeOut = keys[span].slopeOut.value_or(slope);
        const bool steps = from.leaves == Leaving::Stepped;
        piece = plugin::linePiece(piece[0], {end.time, steps ? piece[0].value : end.value});
        if (steps && span + 2 == keys.size() && span + 1 == spans)
            pieces.push_back(plugin::linePiece(end, end));
    }
}

/// `keys` stand for the first of the curve's.
plugin::CurveOutput runEvaluator(const Curve &curve, std::span<plugin::CurveKey> keys, double length, bool wrap,
                                 const Catalog &catalog)
{
    plugin::CurveInput input{.keys = keys, .length = length, .wrap = wrap};
    const CurveType *type = catalog.curveType(curve.type);
    if (!type)
        return standIn(input, QString("The plugin for the curve type \"%1\" is missing").arg(curve.type));
    std::vector<Value> parameters;
    parameters.reserve(type->info.parameters.size());
    for (const PropertySpec &spec : type->info.parameters)
        parameters.push_back(curveParameter(curve, spec));
    input.parameters = parameters;
    plugin::CurveOutput output = type->evaluator->evaluateCurve(input);
    if (!areUsable(output.pieces))
        return standIn(input, QString("The curve type \"%1\" gave a curve that is not a function").arg(curve.type));
    if (type->info.usesSlopes && std::ssize(output.pieces) == input.spanCount())
        shapeSpans(output.pieces, curve, keys);
    return output;
}

/// Whether each repeat starts at the value where the one before ends.
bool repeatsJoin(const Curve &curve)
{
    if (curve.keys.size() < 2 || curve.extension == Extension::Hold || curve.extension == Extension::Wrap)
        return false;
    const double first = curve.keys.front().value;
    return curve.extension == Extension::Offset ||
           std::abs(curve.keys.back().value - first) <= 1e-9 * std::max(1.0, std::abs(first));
}

/// The keys with `repeats` more of their span on either side. The first key and the last are one key at a seam, so if
/// only one of them has its handles set, those serve for both.
Curve withRepeats(Curve curve, int repeats)
{
    std::vector<Key> own = std::exchange(curve.keys, {});
    const auto lendHandles = [](const Key &from, Key &to) {
        if (to.handles == Handles::Automatic)
            to.setHandles(from.handles, from.slopeIn, from.slopeOut);
    };
    lendHandles(own.front(), own.back());
    lendHandles(own.back(), own.front());
    own.back().leaves = own.front().leaves;
    if (own.front().isWeighted() || own.back().isWeighted()) {
        own.front().weightIn = own.back().weightIn = own.back().isWeighted() ? own.back().weightIn : usualWeight;
        own.back().weightOut = own.front().weightOut = own.front().weightOut > 0 ? own.front().weightOut : usualWeight;
    }
    const double period = own.back().time - own.front().time;
    const double rise = curve.extension == Extension::Offset ? own.back().value - own.front().value : 0;
    for (int turn = -repeats; turn <= repeats; ++turn) {
        for (Key key : std::span(own.begin() + (turn > 0 ? 1 : 0), own.end() - (turn < 0 ? 1 : 0))) {
            key.time += turn * period;
            key.value += turn * rise;
            curve.keys.push_back(key);
        }
    }
    return curve;
}

} // namespace

Value curveParameter(const Curve &curve, const PropertySpec &spec)
{
    const QJsonValue given = curve.parameters[spec.key];
    Value value = spec.defaultValue;
    if (given.isDouble())
        value = given.toDouble();
    else if (given.isBool())
        value = given.toBool();
    else if (given.isString())
        value = given.toString();
    for (int i = 0; given.isArray() && i < componentCount(spec.type); ++i)
        value = withComponent(value, i, given[i].toDouble(component(value, i)));
    return whyInvalid(spec, value).isEmpty() ? value : spec.defaultValue;
}

CompiledCurve::CompiledCurve(const Curve &curve, double length, const Catalog &catalog)
{
    if (isExpression(curve))
        compileExpression(curve, length);
    if (m_expression || curve.keys.empty())
        return;
    const bool wrap = curve.extension == Extension::Wrap && length > sameTime;
    m_keys = keysThatCount(curve, length, wrap);
    const CurvePoint first = m_keys.front().point();

    plugin::CurveOutput output = runEvaluator(curve, m_keys, length, wrap, catalog);
    m_pieces = output.pieces.empty() ? std::vector{plugin::linePiece(first, first)} : std::move(output.pieces);
    if (!output.note.isEmpty())
        m_notes << output.note;

    const std::size_t dropped = curve.keys.size() - m_keys.size();
    const Key &last = curve.keys.back();
    if (dropped > 1 || (dropped == 1 && last.time > first.time + length + sameTime))
        m_notes << "Wrapping ignores the keys that are a whole length or more after the first.";
    else if (dropped == 1 && last.value != first.value)
        m_notes << "Wrapping overrides the last key: it is the first key again, and takes its value.";

    if (wrap) {
        m_repetition = {first.time, length};
    } else if (m_keys.size() > 1 && (curve.extension == Extension::Cycle || curve.extension == Extension::Offset)) {
        // A type with a note finds these keys incomplete, and would complete them from the next repeat.
        if (repeatsJoin(curve) && m_notes.isEmpty())
            smoothSeam(curve, length, catalog);
        const double rise = curve.extension == Extension::Offset ? value(last.time) - value(first.time) : 0;
        m_repetition = {first.time, last.time - first.time, rise};
    }
}

void CompiledCurve::smoothSeam(const Curve &curve, double length, const Catalog &catalog)
{
    // Every key of a natural spline bears on every other, but at most half as much for each key between them.
    constexpr int keysInReach = 32;
    const int spans = static_cast<int>(curve.keys.size()) - 1;
    const int repeats = (keysInReach + spans - 1) / spans;
    const Curve repeated = withRepeats(curve, repeats);
    std::vector<plugin::CurveKey> keys = keysThatCount(repeated, length, false);
    plugin::CurveOutput output = runEvaluator(repeated, keys, length, false, catalog);
    std::erase_if(output.pieces, [&](const CubicPiece &piece) {
        return piece[3].time <= curve.keys.front().time || piece[0].time > curve.keys.back().time;
    });
    if (output.pieces.empty() || !output.note.isEmpty())
        return;
    m_pieces = std::move(output.pieces);
    const auto own = keys.begin() + static_cast<std::ptrdiff_t>(repeats) * spans;
    m_keys.assign(own, own + spans + 1);
}

void CompiledCurve::compileExpression(const Curve &curve, double length)
{
    const Interval span =
        curve.keys.empty() ? Interval{0, 0} : Interval{curve.keys.front().time, curve.keys.back().time};
    const double margin = 1 + length / 4;
    m_expression = std::make_shared<const ExpressionCurve>(
        expressionOf(curve), Interval{std::min(-margin, span.min), std::max(length + margin, span.max)});
    if (!m_expression->error().isEmpty())
        m_notes << QString("The expression is wrong, so zero stands in: %1.").arg(m_expression->error());

    const Interval repeated = curve.extension == Extension::Wrap ? Interval{0, length} : span;
    if (curve.extension != Extension::Hold && repeated.max - repeated.min > sameTime) {
        const double rise = curve.extension == Extension::Offset ? value(span.max) - value(span.min) : 0;
        m_repetition = {repeated.min, repeated.max - repeated.min, rise};
    }
}

std::span<const CubicPiece> CompiledCurve::pieces() const
{
    return m_expression ? m_expression->pieces() : m_pieces;
}

CompiledCurve::Place CompiledCurve::unrepeated(double time) const
{
    double turns = 0;
    // The next cycle starts at the last key's time, but there the key itself shows, as every other key does at its own.
    if (m_repetition.period > 0 && (m_keys.empty() || std::abs(time - m_keys.back().time) > sameTime)) {
        turns = std::floor((time - m_repetition.start + sameTime) / m_repetition.period);
        time -= turns * m_repetition.period;
    }
    return {nullptr, time, turns * m_repetition.rise};
}

CompiledCurve::Place CompiledCurve::locate(double time) const
{
    const Place place = unrepeated(time);
    const auto after = std::upper_bound(m_pieces.begin() + 1, m_pieces.end(), place.time + sameTime,
                                        [](double at, const CubicPiece &piece) { return at < piece[0].time; });
    return {&*(after - 1), place.time, place.rise};
}

double CompiledCurve::value(double time) const
{
    const Place place = locate(time);
    if (m_expression)
        return m_expression->value(place.time) + place.rise;
    return pointOn(*place.piece, parameterAt(*place.piece, place.time)).value + place.rise;
}

std::pair<double, double> CompiledCurve::slopesAt(const Key &key) const
{
    const auto found = std::ranges::lower_bound(m_keys, key.time - sameTime, {}, &plugin::CurveKey::time);
    if (found == m_keys.end())
        return {key.slopeIn, key.slopeOut};
    const double automatic = derivatives(key.time).velocity;
    return {found->slopeIn.value_or(automatic), found->slopeOut.value_or(automatic)};
}

Derivatives CompiledCurve::derivatives(double time) const
{
    const auto [piece, within, rise] = locate(time);
    Derivatives found = derivativesOn(*piece, parameterAt(*piece, within));
    if (m_expression)
        found = m_expression->derivatives(within);
    else if (within < (*piece)[0].time - sameTime || within > (*piece)[3].time + sameTime)
        found = {found.value};
    found.value += rise;
    return found;
}

} // namespace marey::eval
