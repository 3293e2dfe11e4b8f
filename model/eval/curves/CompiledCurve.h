#pragma once

#include "model/eval/curves/Cubic.h"
#include "model/scene/Catalog.h"

#include <memory>
#include <span>

namespace marey::eval {

class ExpressionCurve;

/// A curve as cubic pieces, ready to be evaluated at any time without its plugin. An expression's values come from its
/// formula, and its pieces only draw it.
class CompiledCurve
{
public:
    /// How the pieces between `start` and `start + period` stand again before and after.
    struct Repetition {
        double start = 0;
        /// Zero if they do not.
        double period = 0;
        /// What each repeat adds to the value.
        double rise = 0;
    };

    /// Zero everywhere.
    CompiledCurve() = default;
    /// `length` is the animation's. Straight lines stand in for a type that is missing or gives unusable pieces.
    CompiledCurve(const scene::Curve &curve, double length, const scene::Catalog &catalog);

    double value(double time) const;
    /// At a join, those of the piece that starts there.
    Derivatives derivatives(double time) const;
    /// The slopes with which the curve arrives at one of its keys and leaves it: those that its handles show.
    std::pair<double, double> slopesAt(const scene::Key &key) const;

    /// Never empty. Without repetition the curve is constant outside them.
    std::span<const CubicPiece> pieces() const;
    const Repetition &repetition() const { return m_repetition; }
    /// The keys that count, with the slopes that their handles fix: wrapping drops those a period after the first.
    std::span<const plugin::CurveKey> keys() const { return m_keys; }
    /// Sentences on what the user might not expect of this curve.
    const QStringList &notes() const { return m_notes; }

private:
    struct Place {
        const CubicPiece *piece;
        double time;
        double rise;
    };

    /// Shapes the repeated span again as the middle one of several, so that its ends see their neighbours.
    void smoothSeam(const scene::Curve &curve, double length, const scene::Catalog &catalog);
    void compileExpression(const scene::Curve &curve, double length);
    /// The time within the repeated span, and what the repeats have added. It names no piece.
    Place unrepeated(double time) const;
    Place locate(double time) const;

    std::vector<CubicPiece> m_pieces{CubicPiece{}};
    std::vector<plugin::CurveKey> m_keys;
    std::shared_ptr<const ExpressionCurve> m_expression;
    Repetition m_repetition;
    QStringList m_notes;
};

/// The value that the curve gives one of its type's parameters: the default if it gives none that is valid.
scene::Value curveParameter(const scene::Curve &curve, const scene::PropertySpec &spec);

} // namespace marey::eval
