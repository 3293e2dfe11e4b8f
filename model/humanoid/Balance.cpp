#include "model/humanoid/Balance.h"

#include "model/animation/Motion.h"

#include <algorithm>

namespace marey::animation {

namespace {

/// A part's share of the body's mass, and how far along it the centre lies (Winter, Biomechanics and Motor Control of
/// Human Movement, table 4.1).
struct Segment {
    double mass = 0;
    double centre = 0;
};

constexpr Segment head{0.081, 1};
constexpr Segment trunk{0.497, 0.5};
constexpr std::array<Segment, 3> arm{{{0.028, 0.436}, {0.016, 0.43}, {0.006, 0}}};
constexpr std::array<Segment, 3> leg{{{0.1, 0.433}, {0.0465, 0.433}, {0.0145, 0.5}}};

/// In legs' lengths: the height of the ankle over the heel, how far behind it that is, and half a sole's width.
constexpr double ankleHeight = 0.095;
constexpr double heelLength = 0.07;
constexpr double halfWidth = 0.05;
/// The same: how far above the lowest point of a sole another is still down, and how far above the floor a captured
/// foot may hover.
constexpr double touching = 0.025;
constexpr double hovering = 0.1;

/// Positive if going from `a` to `b` and on to `c` turns left, seen from above.
double turning(const Vector3 &a, const Vector3 &b, const Vector3 &c)
{
    return (b - a).cross(c - a).y();
}

/// Andrew's monotone chain.
std::vector<Vector3> convexHull(std::vector<Vector3> points)
{
    std::ranges::sort(points, {}, [](const Vector3 &point) { return std::pair(point.x(), point.z()); });
    std::vector<Vector3> hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t first = hull.size();
        for (const Vector3 &point : points) {
            while (hull.size() >= first + 2 && turning(hull[hull.size() - 2], hull.back(), point) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

/// Both edges of the sole, at the heel and at each point below the ankle.
void appendSole(const Skeleton &skeleton, const HumanoidMap &body, const Positions &pose, int side,
                std::vector<Vector3> &sole)
{
    const Limb &limb = body.legs[side];
    const double length = limb.length(pose);
    const Vector3 &ankle = pose[limb.end];
    std::vector<Vector3> middles;
    Vector3 along = 0.01 * length * (yaw(headingOf(body, pose)) * Vector3::UnitZ());
    for (int point = limb.end + 1; point < std::ssize(skeleton); ++point) {
        if (isWithin(skeleton, point, limb.end))
            along += onGround(middles.emplace_back(pose[point]) - ankle);
    }
    along = kinematics::directionOr(along, Vector3::UnitZ());
    middles.emplace_back(ankle - length * (heelLength * along + ankleHeight * Vector3::UnitY()));
    const Vector3 across = halfWidth * length * Vector3::UnitY().cross(along);
    for (const Vector3 &middle : middles)
        sole.insert(sole.end(), {middle + across, middle - across});
}

} // namespace

Vector3 centreOfMass(const HumanoidMap &body, const Positions &pose)
{
    Vector3 moment = Vector3::Zero();
    double mass = 0;
    const auto add = [&](const Segment &segment, const Vector3 &from, const Vector3 &to) {
        moment += segment.mass * (from + segment.centre * (to - from));
        mass += segment.mass;
    };
    const auto addLimb = [&](const std::array<Segment, 3> &segments, const Limb &limb) {
        if (!limb.isWhole())
            return;
        add(segments[0], pose[limb.upper], pose[limb.middle]);
        add(segments[1], pose[limb.middle], pose[limb.end]);
        add(segments[2], pose[limb.end], pose[limb.ball == noBone ? limb.end : limb.ball]);
    };
    for (int side = 0; side < 2; ++side) {
        addLimb(arm, body.arms[side]);
        addLimb(leg, body.legs[side]);
    }
    // A parent comes before its children, so the greatest is the highest up the back.
    const int top = std::max({body.hips, body.spine, body.chest, body.neck, body.head});
    if (body.hasArms() || top != noBone)
        add(trunk, between(body.legs, pose), body.hasArms() ? between(body.arms, pose) : pose[top]);
    if (body.head != noBone)
        add(head, pose[body.head], pose[body.head]);
    return moment / mass;
}

std::vector<Vector3> supportPolygon(const Skeleton &skeleton, const HumanoidMap &body, const Positions &pose,
                                    double floor, std::array<Footing, 2> feet)
{
    const double length = body.legs[0].length(pose);
    std::array<std::vector<Vector3>, 2> both;
    constexpr double none = std::numeric_limits<double>::infinity();
    std::array lows{none, none};
    for (int side = 0; side < 2; ++side) {
        if (feet[side] == Footing::Lifted)
            continue;
        appendSole(skeleton, body, pose, side, both[side]);
        lows[side] = std::ranges::min(both[side], {}, [](const Vector3 &point) { return point.y(); }).y();
    }
    const double lowest = std::ranges::min(lows);
    if (std::ranges::count(feet, Footing::Planted) > 0 && std::abs(lowest - floor) > hovering * length)
        floor = lowest;

    std::vector<Vector3> soles;
    for (int side = 0; side < 2; ++side) {
        const double ground = feet[side] == Footing::Planted ? lows[side] : std::min(lowest, floor + hovering * length);
        for (const Vector3 &point : both[side]) {
            if (point.y() <= std::max(ground, floor) + touching * length)
                soles.emplace_back(point.x(), floor, point.z());
        }
    }
    return convexHull(std::move(soles));
}

bool isOver(const Vector3 &point, std::span<const Vector3> polygon)
{
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        if (turning(polygon[at], polygon[(at + 1) % polygon.size()], point) < 0)
            return false;
    }
    return polygon.size() > 2;
}

} // namespace marey::animation
