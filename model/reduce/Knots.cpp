#include "model/reduce/Knots.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace marey::animation::reduce {

namespace {

/// Two neighbouring knots that are free to change, and those either side that hold the rest of the spline in place.
class Window
{
public:
    /// `before` ends with the left knot, and `after`, which runs backwards in time, with the right one.
    Window(const Spline &before, const Spline &after, bool holdsLast = true)
        : m_held{before.size() > 1, holdsLast && after.size() > 1}
    {
        const auto middle = std::copy(before.end() - (m_held.first ? 2 : 1), before.end(), m_knots.begin());
        std::copy_n(after.rbegin(), m_held.last ? 2 : 1, middle);
    }

    /// Moves the free knots by these frames. False if that would move an end of the spline, or join them.
    bool shift(int leftBy, int rightBy)
    {
        Knot &left = m_knots[leftIndex()];
        Knot &right = m_knots[leftIndex() + 1];
        left.frame += leftBy;
        right.frame += rightBy;
        return (leftBy == 0 || m_held.first) && (rightBy == 0 || m_held.last) && left.frame < right.frame;
    }

    const Strays &strays() const { return m_strays; }
    void solve(Corridor &corridor) { m_strays = corridor.solve(knots(), m_held); }

    /// Writes the solved knots back if they can be made to fit.
    bool apply(Corridor &corridor, Spline &before, Spline &after)
    {
        if (!corridor.squeeze(knots(), m_held, m_strays))
            return false;
        before.back() = m_knots[leftIndex()];
        after.back() = m_knots[leftIndex() + 1];
        return true;
    }

private:
    std::size_t leftIndex() const { return m_held.first ? 1 : 0; }
    std::span<Knot> knots() { return std::span(m_knots).first(leftIndex() + (m_held.last ? 3 : 2)); }

    Held m_held;
    std::array<Knot, Corridor::mostKnots> m_knots;
    Strays m_strays;
};

/// Leaves the spline its first knot, and returns the others from the last on.
Spline takeRest(Spline &spline)
{
    Spline rest(spline.rbegin(), spline.rend() - 1);
    spline.resize(1);
    return rest;
}

/// Moves the nearest knot over; with the two swapped, it steps back.
void advance(Spline &taker, Spline &giver)
{
    taker.push_back(giver.back());
    giver.pop_back();
}

/// Evenly spaced knots to start from, so that no span costs more to split than a few frames' worth.
Spline seeded(const Corridor &corridor)
{
    constexpr int spacing = 16;
    Spline spline;
    spline.reserve(corridor.frameCount() / spacing + 2);
    for (int frame = 0; frame < corridor.frameCount() - 1; frame += spacing)
        spline.push_back(corridor.knotAt(frame));
    spline.push_back(corridor.knotAt(corridor.frameCount() - 1));
    return spline;
}

bool refit(Corridor &corridor, Spline &before, Spline &after, bool holdsLast)
{
    Window window(before, after, holdsLast);
    window.solve(corridor);
    return window.apply(corridor, before, after);
}

/// Closes the gap that a knot at this frame has left, by drawing in one neighbour or both.
bool bridge(Corridor &corridor, Spline &before, Spline &after, int frame)
{
    constexpr double hopeless = 3;
    const int left = frame - before.back().frame;
    const int right = after.back().frame - frame;
    Window best(before, after);
    best.solve(corridor);
    for (const auto &[leftBy, rightBy] : {std::pair(left / 3, right / 3), {left / 2, 0}, {0, right / 2}}) {
        if (best.strays().fit() || best.strays().worst > hopeless)
            break;
        Window other(before, after);
        if (leftBy + rightBy == 0 || !other.shift(leftBy, -rightBy))
            continue;
        other.solve(corridor);
        if (other.strays().worst < best.strays().worst)
            best = other;
    }
    return best.apply(corridor, before, after);
}

} // namespace

void conform(Spline &spline, Corridor &corridor)
{
    if (spline.size() < 2)
        spline = seeded(corridor);
    Spline rest = takeRest(spline);
    if (!corridor.holds(spline[0]))
        spline[0] = corridor.knotAt(0);
    // The frame up to which no fit is tried again, because one has led to a slope that the next frame cannot follow.
    int givenUp = 0;
    while (!rest.empty()) {
        const int from = spline.back().frame;
        const int to = rest.back().frame;
        if (corridor.strays(std::array{spline.back(), rest.back()}).fit() ||
            (to > givenUp && (refit(corridor, spline, rest, true) || refit(corridor, spline, rest, false)))) {
            advance(spline, rest);
        } else if (to - from > 1) {
            rest.push_back(corridor.knotAt((from + to) / 2));
        } else {
            givenUp = std::max(givenUp, to);
            rest.back() = corridor.knotAt(to);
            const Knot was = std::exchange(spline.back(), corridor.knotAt(from));
            if (was == spline.back() || from == 0)
                advance(spline, rest);
            else
                advance(rest, spline);
        }
    }
}

void thin(Spline &spline, Corridor &corridor)
{
    // A span that grew by one knot at a time would cost the square of its length; another sweep takes it further.
    constexpr int longestRun = 4;
    for (bool isCutShort = true; std::exchange(isCutShort, false) && spline.size() > 2;) {
        Spline rest = takeRest(spline);
        const std::size_t count = rest.size();
        std::size_t cuts = 0;
        for (int run = 0; rest.size() > 1;) {
            const Knot knot = rest.back();
            rest.pop_back();
            cuts += run == longestRun ? 1 : 0;
            run = run < longestRun && bridge(corridor, spline, rest, knot.frame) ? run + 1 : 0;
            if (run == 0)
                spline.push_back(knot);
        }
        advance(spline, rest);
        isCutShort = cuts * 4 * longestRun > count;
    }
}

void settle(Spline &spline, Corridor &corridor)
{
    for (std::size_t at = 1; at + 1 < spline.size(); ++at) {
        const std::array around{spline[at - 1], spline[at], spline[at + 1]};
        double least = corridor.strays(around).squares;
        const auto improves = [&](int frames) {
            std::array moved = around;
            moved[1].frame += frames;
            if (moved[1].frame <= around[0].frame || moved[1].frame >= around[2].frame)
                return false;
            const Strays strays = corridor.solve(moved, {true, true});
            if (!strays.fit() || strays.squares >= least)
                return false;
            least = strays.squares;
            spline[at] = moved[1];
            return true;
        };
        const int step = std::max(1, (around[2].frame - around[0].frame) / 16);
        if (!improves(step) && !improves(-step))
            improves(0);
    }
}

} // namespace marey::animation::reduce
