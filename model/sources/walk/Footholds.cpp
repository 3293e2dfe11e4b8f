#include "model/kinematics/Rotation.h"
#include "model/sources/walk/Footsteps.h"

#include <numeric>

namespace marey::animation {

namespace {

/// In lengths of the sole: how far a foot is moved to find a hold, the room that it leaves to a riser, and half its
/// width.
constexpr double furthestShift = 0.8;
constexpr double edgeRoom = 0.1;
constexpr double soleHalfWidth = 0.15;
/// Steeper than this, what lies under a foot is an edge and no slope.
constexpr double steepestFooting = 0.85;
/// Radians by which a foot may be turned out, if it is too long for a tread.
constexpr std::array splays{0.0, 0.25, 0.5};

/// The ground under a flat sole.
struct Foothold {
    using Heights = std::function<double(const Vector3 &)>;

    /// `along` is from the heel to the toe.
    Foothold(const Heights &ground, const Vector3 &heel, const Vector3 &along)
    {
        constexpr int count = 13;
        const double length = along.norm();
        const auto shareAt = [](int at) { return (at - 1) * edgeRoom; };
        std::array<double, count> heights{};
        for (int at = 0; at < count; ++at)
            heights[at] = ground(heel + shareAt(at) * along);

        // Medians, which an edge does not move.
        std::vector<double> values(count);
        std::adjacent_difference(heights.begin(), heights.end(), values.begin());
        const double rise = quantile({values.begin() + 1, values.end()}, 0.5) / edgeRoom;
        const double slope = std::abs(rise) < steepestFooting * length ? rise : 0;
        for (int at = 0; at < count; ++at)
            values[at] = heights[at] - slope * shareAt(at);
        level = *std::max_element(values.begin() + 1, values.end() - 1);
        for (int at = 0; at < count; ++at) {
            const double off = std::clamp((values[at] - level) / (0.1 * length), -1.0, 1.0);
            // A heel may well hang over an edge, and a toe at a pinch, but neither may go into a riser.
            const double weight = off > 0 ? 8 : -std::lerp(0.5, 3.0, shareAt(at) * shareAt(at));
            fault += weight * off * (at == 0 || at + 1 == count ? 0.3 : 1);
        }

        const Vector3 aside = soleHalfWidth * Vector3::UnitY().cross(along);
        const double roll = (ground(heel + along / 2 + aside) - ground(heel + along / 2 - aside)) / 2;
        gradient = slope * along / along.squaredNorm();
        if (std::abs(roll) < steepestFooting * aside.norm())
            gradient += roll * aside / aside.squaredNorm();
    }

    /// Metres, at the heel.
    double level = 0;
    Vector3 gradient;
    /// Zero where all of the sole lies on one plane with room to spare; about 1 for each tenth of it that does not.
    double fault = 0;
};

} // namespace

void Footsteps::fitToGround(Course &course, const Soles &soles)
{
    if (!course.hasGround())
        return;
    placeOnGround(course, soles);
    measureStrides();

    // The body is at a footprint's height as it passes over it.
    std::vector<const Step *> inOrder;
    for (const std::vector<Step> &steps : m_steps)
        std::ranges::transform(steps, std::back_inserter(inOrder), [](const Step &step) { return &step; });
    std::ranges::sort(inOrder, {}, &Step::phase);
    std::vector<double> heights(course.sampleCount());
    for (int sample = 0; sample < course.sampleCount(); ++sample) {
        const double phase = course.at(course.timeOf(sample)).phase;
        const auto next = std::ranges::upper_bound(inOrder.begin() + 1, inOrder.end() - 1, phase, {}, &Step::phase);
        const Step &last = **(next - 1);
        heights[sample] = std::lerp(last.print.place.y(), (*next)->print.place.y(), 2 * (phase - last.phase));
    }
    course.setHeights(blurred(heights, Course::samplesIn(0.3)));

    for (int side = 0; side < 2; ++side) {
        for (int number = 0; number + 1 < stepCount(side); ++number)
            clearGround(course, soles, side, number);
    }
}

void Footsteps::placeOnGround(const Course &course, const Soles &soles)
{
    constexpr int shiftsEachWay = 16;
    double lastShift = 0;
    std::optional<double> lastLevel;
    for (int count = 0; count < stepCount(0) + stepCount(1); ++count) {
        const int side = 1 - count % 2;
        Step &step = m_steps[side][count / 2];
        const double time = course.timeAt(step.phase);
        const Sole sole = soles(side, stanceOf(side, count / 2), time, true);
        const Quaternion turn = yaw(step.print.heading);
        const Vector3 toHeel = turn * onGround(sole.points.front());
        const Vector3 heel = step.print.place + turn * onGround(sole.origin) + toHeel;
        Vector3 along = turn * onGround(sole.points.back() - sole.points.front());
        // A leg that ends at its ankle still needs some ground.
        if (along.norm() < 1e-3)
            along = turn * Vector3(0, 0, 0.05);
        const Vector3 way = yaw(step.print.heading + step.pace.direction) * Vector3(0, 0, furthestShift * along.norm());
        const auto ground = [&](const Vector3 &place) { return course.groundAt(place, time); };

        const auto leapOf = [&](const Foothold &hold) {
            return 0.6 * std::pow(hold.level - lastLevel.value_or(hold.level), 2) / along.squaredNorm();
        };
        // Between two treads, it goes the way that the last step went, and does not leap.
        const auto costOf = [&](const Foothold &hold, double shift, double splay) {
            return hold.fault + 0.5 * std::abs(shift) + 0.4 * std::abs(shift - lastShift) + 2 * std::abs(splay) +
                   leapOf(hold);
        };
        Foothold best(ground, heel, along);
        double bestShift = 0;
        double bestSplay = 0;
        for (const double outwards : splays) {
            const double splay = side == 0 ? outwards : -outwards;
            const bool holds = outwards == 0 ? best.fault < 0.2 && leapOf(best) < 0.7 : best.fault < 1;
            for (int at = -shiftsEachWay; !holds && at <= shiftsEachWay; ++at) {
                const double shift = static_cast<double>(at) / shiftsEachWay;
                const Foothold hold(ground, heel + shift * way, yaw(splay) * along);
                if (costOf(hold, shift, splay) < costOf(best, bestShift, bestSplay))
                    std::tie(best, bestShift, bestSplay) = std::tuple(hold, shift, splay);
            }
        }
        lastShift = bestShift;
        lastLevel = best.level;
        step.print.heading += bestSplay;
        step.print.place = heel + bestShift * way - yaw(bestSplay) * (heel - step.print.place);
        step.print.place.y() = best.level - best.gradient.dot(yaw(bestSplay) * toHeel);
        step.tilt = shortestArc(Vector3::UnitY(), (Vector3::UnitY() - best.gradient).normalized());
    }
}

void Footsteps::clearGround(const Course &course, const Soles &soles, int side, int number)
{
    constexpr int count = 40;
    Step &from = m_steps[side][number];
    const Step &to = m_steps[side][number + 1];
    const Vector3 chord = to.print.place - from.print.place;
    const Sole flat = soles(side, stanceOf(side, number), course.timeAt(from.phase), true);
    const double length = std::max(0.05, (flat.points.back() - flat.points.front()).norm());

    // A climb that the footprints' own slopes do not account for is over an edge.
    const Vector3 normal = from.tilt * Vector3::UnitY() + to.tilt * Vector3::UnitY();
    from.stairs = ease(std::abs(chord.dot(normal) / normal.y()) / length, 0.15, 0.5);

    const Vector3 margin = edgeRoom / 2 * length * kinematics::directionOr(onGround(chord), Vector3::Zero());
    std::vector<double> shortfalls(count + 1);
    for (int at = 1; at < count; ++at) {
        const double share = static_cast<double>(at) / count;
        const State state = swingOf(side, number, share);
        const double time = course.timeAt(std::lerp(from.stance.off, to.stance.on, share));
        const Sole sole = soles(side, state, time, false);
        const double aloft = aloftShare(share);
        for (const Vector3 &point : sole.points) {
            const Vector3 place = targetFrom({}, state, sole.origin, {point}).ankle;
            const double ground =
                std::max(course.groundAt(place - aloft * margin, time), course.groundAt(place + aloft * margin, time));
            shortfalls[at] = std::max(shortfalls[at], (ground + aloft * from.stairs * edgeRoom * length - place.y()) /
                                                          std::max(aloft, 0.3));
        }
    }
    if (std::ranges::max(shortfalls) > 1e-4 * length)
        from.lifts = envelope(shortfalls, count / 6);
}

} // namespace marey::animation
