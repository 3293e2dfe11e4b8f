#pragma once

#include "model/eval/curves/Cubic.h"
#include "model/expression/Expression.h"

#include <mutex>

namespace marey::eval {

/// A formula of time. Its values are the formula's own, so no jump or spike is ever missed; cubic pieces are fitted
/// only for drawing. Any thread may use it.
class ExpressionCurve
{
public:
    /// The pieces cover `drawn`, in seconds.
    ExpressionCurve(const QString &text, plugin::Interval drawn);

    const QString &error() const { return m_formula.error(); }

    /// Zero where the formula has no finite value.
    double value(double time) const;
    Derivatives derivatives(double time) const;
    /// Fitted when first asked for.
    std::span<const CubicPiece> pieces() const;

private:
    void fit(CurvePoint from, CurvePoint to, int depth) const;

    expression::Expression m_formula;
    plugin::Interval m_drawn;
    mutable std::once_flag m_fitted;
    mutable std::vector<CubicPiece> m_pieces;
};

} // namespace marey::eval
