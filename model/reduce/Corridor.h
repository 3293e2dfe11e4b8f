#pragma once

#include <span>
#include <vector>

/// Fitting few keys to a sampled motion, within a distance in the world.
namespace marey::animation::reduce {

/// A key on a whole frame, with one slope for both sides, in value per frame.
struct Knot {
    int frame = 0;
    double value = 0;
    double slope = 0;

    bool operator==(const Knot &) const = default;
};

/// A cubic Hermite curve with knots on the first frame and the last; or one knot, for a still value.
using Spline = std::vector<Knot>;

std::vector<double> sampled(const Spline &spline, int frameCount);

/// Which of a run of knots must stay as they are.
struct Held {
    bool first = false;
    bool last = false;
};

/// How well a run of knots keeps to a corridor. A stray is 0 in its middle and 1 at its walls.
struct Strays {
    double worst = 0;
    double squares = 0;

    bool fit() const { return worst <= 1; }
};

/// The values that a channel may have at each frame, and the least-squares fit of a few knots to them.
///
/// Knots that are close together have too few frames between them to fix their slopes. There the corridor also runs
/// between the frames, so that the curve cannot swing out unseen.
class Corridor
{
public:
    static constexpr std::size_t mostKnots = 4;

    /// There is at least one frame, and no low is above its high.
    Corridor(std::span<const double> lows, std::span<const double> highs);

    int frameCount() const { return static_cast<int>(m_gates.size()); }
    bool holds(const Knot &knot) const;

    /// In the middle, with a slope that does not overshoot.
    Knot knotAt(int frame) const;
    /// The value nearest to the middle on average.
    double mean() const;

    Strays strays(std::span<const Knot> knots) const;
    /// Sets the values and slopes of two to mostKnots knots, by least squares.
    Strays solve(std::span<Knot> knots, Held held);
    /// Goes on from `solved`, leaning on the frames that stray most until none is outside. False if that fails.
    bool squeeze(std::span<Knot> knots, Held held, Strays solved);

private:
    struct Gate {
        double middle = 0;
        /// One over half the width.
        double tightness = 0;
        double weight = 0;
        /// What the weight goes back to after a squeeze.
        double usualWeight = 0;
    };

    /// Calls `visit(share, gate)` for each gate from one frame up to another, with its share of the way.
    template <typename Visit>
    void forGates(int from, int to, const Visit &visit) const;
    /// That of the corridor between this frame and the next.
    double tightnessAfter(int frame) const;
    void solveWeighted(std::span<Knot> knots, Held held) const;

    std::vector<Gate> m_gates;
};

} // namespace marey::animation::reduce
