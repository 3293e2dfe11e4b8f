#include "model/eval/curves/ExpressionCurve.h"

#include <algorithm>
#include <cmath>

namespace marey::eval {

ExpressionCurve::ExpressionCurve(const QString &text, plugin::Interval drawn)
    : m_formula(text, expression::Variables::Time), m_drawn(drawn)
{}

double ExpressionCurve::value(double time) const
{
    const double result = m_formula(time);
    return std::isfinite(result) ? result : 0;
}

Derivatives ExpressionCurve::derivatives(double time) const
{
    constexpr double step = 1e-4;
    const double earlier = value(time - step);
    const double now = value(time);
    const double later = value(time + step);
    return {now, (later - earlier) / (2 * step), (later - 2 * now + earlier) / (step * step)};
}

std::span<const CubicPiece> ExpressionCurve::pieces() const
{
    std::call_once(m_fitted, [this] {
        const int spans = static_cast<int>(std::clamp(30 * (m_drawn.max - m_drawn.min), 64.0, 4096.0));
        const auto point = [&](int index) {
            const double time = std::lerp(m_drawn.min, m_drawn.max, static_cast<double>(index) / spans);
            return CurvePoint{time, value(time)};
        };
        for (int span = 0; span < spans; ++span)
            fit(point(span), point(span + 1), 0);
    });
    return m_pieces;
}

/// Adds the cubic through four evenly spaced values, or halves the span if it strays between them.
void ExpressionCurve::fit(CurvePoint from, CurvePoint to, int depth) const
{
    constexpr int deepest = 14;
    constexpr std::size_t mostPieces = 30'000;
    const auto sample = [&](double part) { return value(std::lerp(from.time, to.time, part)); };
    const double first = sample(1.0 / 3);
    const double second = sample(2.0 / 3);
    const CubicPiece line = plugin::linePiece(from, to);
    CubicPiece piece = line;
    piece[1].value = (-5 * from.value + 18 * first - 9 * second + 2 * to.value) / 6;
    piece[2].value = (2 * from.value - 9 * first + 18 * second - 5 * to.value) / 6;

    const double tolerance = 1e-6 * std::max({1e-3, std::abs(from.value), std::abs(to.value)});
    const auto isClose = [&](double part) { return std::abs(pointOn(piece, part).value - sample(part)) <= tolerance; };
    if (std::ranges::all_of(std::array{0.13, 0.5, 0.89}, isClose)) {
        m_pieces.push_back(piece);
    } else if (depth == deepest || m_pieces.size() >= mostPieces) {
        m_pieces.push_back(line); // Across a jump, a cubic would overshoot.
    } else {
        const CurvePoint middle{std::lerp(from.time, to.time, 0.5), sample(0.5)};
        fit(from, middle, depth + 1);
        fit(middle, to, depth + 1);
    }
}

} // namespace marey::eval
