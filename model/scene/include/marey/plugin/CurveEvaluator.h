#pragma once

#include <marey/plugin/PropertySpec.h>

#include <QtPlugin>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace marey::plugin {

/// Times closer than this, in seconds, are equal.
inline constexpr double sameTime = 1e-9;

/// A point of the (time, value) plane. Time is in seconds.
struct CurvePoint {
    double time = 0;
    double value = 0;

    bool operator==(const CurvePoint &) const = default;
    friend CurvePoint operator+(CurvePoint a, CurvePoint b) { return {a.time + b.time, a.value + b.value}; }
    friend CurvePoint operator-(CurvePoint a, CurvePoint b) { return {a.time - b.time, a.value - b.value}; }
    friend CurvePoint operator*(double factor, CurvePoint a) { return {factor * a.time, factor * a.value}; }
};

struct CurveKey {
    double time = 0;
    double value = 0;
    /// Value per second, where the user has set it.
    std::optional<double> slopeIn;
    std::optional<double> slopeOut;

    CurvePoint point() const { return {time, value}; }
};

/// The four control points of a cubic Bézier curve along which time never decreases.
using CubicPiece = std::array<CurvePoint, 4>;

struct CurveInput {
    /// At least one, in rising time. When wrapped, all are less than `length` after the first.
    std::span<const CurveKey> keys;
    /// The animation's length in seconds: the period of a wrapped curve, and then above zero.
    double length = 0;
    bool wrap = false;
    /// One value for each of CurveTypeInfo::parameters, in that order.
    std::span<const Value> parameters;

    /// Key `index`, which may lie beyond either end: there a wrapped curve's keys repeat, a period later or earlier,
    /// and an unwrapped curve's end key stands again.
    CurveKey key(int index) const
    {
        const int count = static_cast<int>(keys.size());
        if (!wrap)
            return keys[index < 0 ? 0 : index >= count ? count - 1 : index];
        const int within = ((index % count) + count) % count;
        const int turns = (index - within) / count;
        CurveKey repeated = keys[within];
        repeated.time += length * turns;
        return repeated;
    }

    /// The number of gaps between keys, counting a wrapped curve's gap from its last key back to its first.
    int spanCount() const { return static_cast<int>(keys.size()) - (wrap ? 0 : 1); }
};

struct CurveOutput {
    /// In time order, each starting at the time where the one before ends; the value may jump there.
    /// The curve is constant before the first and after the last; with none, it holds the first key's value.
    /// A wrapped curve's pieces cover at least one period from its first key on.
    std::vector<CubicPiece> pieces;
    /// A sentence for the graph to show, if the user should know something about these keys.
    QString note;
};

struct CurveTypeInfo {
    /// The curve's `type` in files.
    QString id;
    QString label;
    QString description;
    /// Whether the curve honours the keys' slopes; the graph then shows handles.
    bool usesSlopes = false;
    /// Whether keys attract the curve instead of lying on it; the graph then shows their polygon.
    bool showsControlPolygon = false;
    /// The type's own settings, saved as members of the curve.
    std::vector<PropertySpec> parameters;
};

/// A curve type. One instance serves every curve and thread, so it keeps no state.
class CurveEvaluator
{
public:
    virtual ~CurveEvaluator() = default;

    virtual CurveTypeInfo info() const = 0;
    /// Called when a curve changes, not for each frame: the host evaluates, differentiates and draws the pieces.
    virtual CurveOutput evaluateCurve(const CurveInput &input) const = 0;
};

/// The straight line from `from` to `to`.
inline CubicPiece linePiece(CurvePoint from, CurvePoint to)
{
    const CurvePoint third = (1.0 / 3) * (to - from);
    return {from, from + third, to - third, to};
}

/// The cubic that leaves `from` and arrives at `to` with these slopes, in value per second.
inline CubicPiece hermitePiece(CurvePoint from, double slopeOut, CurvePoint to, double slopeIn)
{
    const double third = (to.time - from.time) / 3;
    return {from, from + third * CurvePoint{1, slopeOut}, to - third * CurvePoint{1, slopeIn}, to};
}

} // namespace marey::plugin

/// A released interface never changes; a new one gets a new id.
#define MAREY_CURVE_EVALUATOR_IID "marey.CurveEvaluator/1"
Q_DECLARE_INTERFACE(marey::plugin::CurveEvaluator, MAREY_CURVE_EVALUATOR_IID)
