#include "model/reduce/Corridor.h"

#include <Eigen/LU>

#include <algorithm>
#include <array>
#include <cmath>

namespace marey::animation::reduce {

using Eigen::Matrix2d;
using Eigen::Vector2d;

namespace {

/// Room for rounding, in the channel's unit.
constexpr double hair = 1e-9;
/// Frames. A longer span has enough frames within it to pin a cubic down.
constexpr int shortSpan = 3;
constexpr std::array sharesBetween{0.25, 0.75};

/// The span between two knots, as a polynomial in the share of the way.
class Cubic
{
public:
    Cubic(const Knot &from, const Knot &to) : m_constant(from.value), m_linear((to.frame - from.frame) * from.slope)
    {
        const double rise = to.value - from.value;
        m_cube = m_linear + (to.frame - from.frame) * to.slope - 2 * rise;
        m_square = rise - m_linear - m_cube;
    }

    double at(double share) const { return m_constant + share * (m_linear + share * (m_square + share * m_cube)); }

private:
    double m_constant;
    double m_linear;
    double m_square;
    double m_cube;
};

/// Weighted sums of the powers of the share of the way, alone and times the value aimed at.
struct Moments {
    void add(double share, double value, double weight)
    {
        const Vector2d low(weight, weight * share);
        const double square = share * share;
        const Vector2d middle = square * low;
        const Vector2d high = square * middle;
        powers01 += low;
        powers23 += middle;
        powers45 += high;
        power6 += square * high[0];
        values01 += value * low;
        values23 += value * middle;
    }

    Vector2d powers01 = Vector2d::Zero();
    Vector2d powers23 = Vector2d::Zero();
    Vector2d powers45 = Vector2d::Zero();
    double power6 = 0;
    Vector2d values01 = Vector2d::Zero();
    Vector2d values23 = Vector2d::Zero();
};

/// From sums over four rising powers to sums over what the value and slope of a span's first knot count for.
template <typename T>
std::array<T, 2> forFirst(double span, const T &p0, const T &p1, const T &p2, const T &p3)
{
    return {p0 - 3 * p2 + 2 * p3, span * (p1 - 2 * p2 + p3)};
}

/// The same for its last knot, to which the two lowest powers are nothing.
template <typename T>
std::array<T, 2> forLast(double span, const T &p2, const T &p3)
{
    return {3 * p2 - 2 * p3, span * (p3 - p2)};
}

Vector2d joined(const std::array<double, 2> &pair)
{
    return {pair[0], pair[1]};
}

Matrix2d joined(const std::array<Vector2d, 2> &columns)
{
    Matrix2d matrix;
    matrix.col(0) = columns[0];
    matrix.col(1) = columns[1];
    return matrix;
}

} // namespace

std::vector<double> sampled(const Spline &spline, int frameCount)
{
    std::vector<double> values(frameCount, spline.back().value);
    for (std::size_t at = 0; at + 1 < spline.size(); ++at) {
        const Cubic cubic(spline[at], spline[at + 1]);
        const int span = spline[at + 1].frame - spline[at].frame;
        const double step = 1.0 / span;
        for (int frame = 0; frame < span; ++frame)
            values[spline[at].frame + frame] = cubic.at(frame * step);
    }
    return values;
}

Corridor::Corridor(std::span<const double> lows, std::span<const double> highs) : m_gates(lows.size())
{
    // A shut gate must not drown the others, which would leave the equations singular.
    double slack = 0;
    for (int frame = 0; frame < frameCount(); ++frame)
        slack += highs[frame] - lows[frame];
    slack = slack / (100.0 * frameCount()) + hair;
    for (int frame = 0; frame < frameCount(); ++frame) {
        const double half = (highs[frame] - lows[frame]) / 2;
        const double weight = 1 / ((half + slack) * (half + slack));
        m_gates[frame] = {lows[frame] + half, 1 / (half + hair), weight, weight};
    }
}

bool Corridor::holds(const Knot &knot) const
{
    return std::abs(knot.value - m_gates[knot.frame].middle) * m_gates[knot.frame].tightness <= 1;
}

Knot Corridor::knotAt(int frame) const
{
    const double value = m_gates[frame].middle;
    const double before = value - m_gates[std::max(frame - 1, 0)].middle;
    const double after = m_gates[std::min(frame + 1, frameCount() - 1)].middle - value;
    return {frame, value, before * after > 0 ? 2 * before * after / (before + after) : 0};
}

double Corridor::mean() const
{
    double sum = 0;
    double weight = 0;
    for (const Gate &gate : m_gates) {
        sum += gate.weight * (gate.middle - m_gates[0].middle);
        weight += gate.weight;
    }
    return m_gates[0].middle + sum / weight;
}

/// Wider where the samples bend at both ends, since a smooth curve leaves the straight line there; but never so wide
/// that it may overshoot them, as it would beside a jump.
double Corridor::tightnessAfter(int frame) const
{
    const Gate &from = m_gates[frame];
    const Gate &to = m_gates[frame + 1];
    const double step = to.middle - from.middle;
    const double before = frame > 0 ? from.middle - m_gates[frame - 1].middle : step;
    const double after = frame + 2 < frameCount() ? m_gates[frame + 2].middle - to.middle : step;
    const double bend = std::min({std::abs(step - before), std::abs(after - step), std::abs(step)});
    const double looser = std::min(from.tightness, to.tightness);
    return looser / (1 + looser * bend / 4);
}

template <typename Visit>
void Corridor::forGates(int from, int to, const Visit &visit) const
{
    const int span = to - from;
    const double step = 1.0 / span;
    for (int frame = 0; frame < span; ++frame)
        visit(frame * step, m_gates[from + frame]);
    for (int frame = 0; span <= shortSpan && frame < span; ++frame) {
        const double tightness = tightnessAfter(from + frame);
        const double middle = m_gates[from + frame].middle;
        const double rise = m_gates[from + frame + 1].middle - middle;
        for (const double share : sharesBetween)
            visit((frame + share) * step, Gate{middle + share * rise, tightness, tightness * tightness / 4});
    }
}

[[gnu::flatten]] Strays Corridor::strays(std::span<const Knot> knots) const
{
    double worst = 0;
    double squares = 0;
    const auto add = [&](double value, const Gate &gate) {
        const double stray = std::abs(value - gate.middle) * gate.tightness;
        worst = std::max(worst, stray);
        squares += stray * stray;
    };
    for (std::size_t at = 0; at + 1 < knots.size(); ++at) {
        const Cubic cubic(knots[at], knots[at + 1]);
        forGates(knots[at].frame, knots[at + 1].frame,
                 [&](double share, const Gate &gate) { add(cubic.at(share), gate); });
    }
    add(knots.back().value, m_gates[knots.back().frame]);
    return std::isfinite(squares) ? Strays{worst, squares} : Strays{HUGE_VAL, HUGE_VAL};
}

/// The normal equations are tridiagonal in blocks of a value and a slope.
[[gnu::flatten]] void Corridor::solveWeighted(std::span<Knot> knots, Held held) const
{
    const int count = static_cast<int>(knots.size());
    std::array<Matrix2d, mostKnots> own;
    std::array<Matrix2d, mostKnots> withNext;
    std::array<Vector2d, mostKnots> sums;
    own[0].setZero();
    sums[0].setZero();
    for (int at = 0; at + 1 < count; ++at) {
        Moments m;
        forGates(knots[at].frame, knots[at + 1].frame,
                 [&](double share, const Gate &gate) { m.add(share, gate.middle, gate.weight); });
        const double span = knots[at + 1].frame - knots[at].frame;
        const std::array p{m.powers01[0], m.powers01[1], m.powers23[0], m.powers23[1],
                           m.powers45[0], m.powers45[1], m.power6};
        const auto first = [&](int k) { return joined(forFirst(span, p[k], p[k + 1], p[k + 2], p[k + 3])); };
        const auto last = [&](int k) { return joined(forLast(span, p[k + 2], p[k + 3])); };
        own[at] += joined(forFirst(span, first(0), first(1), first(2), first(3)));
        withNext[at] = joined(forLast(span, first(2), first(3)));
        own[at + 1] = joined(forLast(span, last(2), last(3)));
        sums[at] += joined(forFirst(span, m.values01[0], m.values01[1], m.values23[0], m.values23[1]));
        sums[at + 1] = joined(forLast(span, m.values23[0], m.values23[1]));
    }
    const Gate &end = m_gates[knots.back().frame];
    own[count - 1](0, 0) += end.weight;
    sums[count - 1][0] += end.weight * end.middle;

    const auto numbers = [&](int at) { return Vector2d(knots[at].value, knots[at].slope); };
    const int first = held.first ? 1 : 0;
    const int last = count - (held.last ? 2 : 1);
    if (held.first)
        sums[1] -= withNext[0].transpose() * numbers(0);
    for (int at = first; at <= last; ++at) {
        if (at > first) {
            const Matrix2d factor = withNext[at - 1].transpose() * own[at - 1];
            own[at] -= factor * withNext[at - 1];
            sums[at] -= factor * sums[at - 1];
        }
        own[at] = own[at].inverse().eval();
    }
    for (int at = last; at >= first; --at) {
        if (at + 1 < count)
            sums[at] -= withNext[at] * numbers(at + 1);
        const Vector2d solved = own[at] * sums[at];
        knots[at].value = solved[0];
        knots[at].slope = solved[1];
    }
}

Strays Corridor::solve(std::span<Knot> knots, Held held)
{
    solveWeighted(knots, held);
    return strays(knots);
}

/// Lawson's reweighting, which leads from least squares towards the least worst stray.
bool Corridor::squeeze(std::span<Knot> knots, Held held, Strays solved)
{
    // Before each round, the stray beyond which the rounds that are left seldom succeed.
    constexpr std::array hopeless{1.8, 1.3, 1.15, 1.07};
    const auto leanOn = [&](int frame, double value) {
        Gate &gate = m_gates[frame];
        const double stray = (value - gate.middle) * gate.tightness;
        gate.weight *= 0.3 + stray * stray;
    };
    std::size_t round = 0;
    for (; !solved.fit() && round < hopeless.size() && solved.worst < hopeless[round]; ++round) {
        for (std::size_t at = 0; at + 1 < knots.size(); ++at) {
            const Cubic cubic(knots[at], knots[at + 1]);
            const int span = knots[at + 1].frame - knots[at].frame;
            const double step = 1.0 / span;
            for (int frame = 0; frame < span; ++frame)
                leanOn(knots[at].frame + frame, cubic.at(frame * step));
        }
        leanOn(knots.back().frame, knots.back().value);
        solved = solve(knots, held);
    }
    for (int frame = knots.front().frame; round > 0 && frame <= knots.back().frame; ++frame)
        m_gates[frame].weight = m_gates[frame].usualWeight;
    return solved.fit();
}

} // namespace marey::animation::reduce
