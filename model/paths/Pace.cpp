#include "model/paths/Pace.h"

#include "model/paths/PathLength.h"
#include "model/paths/Route.h"

#include <algorithm>

namespace marey::animation {

using kinematics::toValue;
using kinematics::toVector;

namespace {

/// Fits a path again with distance in place of time, and so at a speed of one.
class Refit
{
public:
    explicit Refit(const Path &path)
        : m_path(path), m_length(path), m_tolerance(std::min(2e-3, 2e-4 * m_length.total()))
    {
        m_points.push_back(pointAt(0));
        for (std::size_t knot = 1; knot < path.knots().size(); ++knot) {
            const double distance = m_length.atKnot(knot);
            const double least = m_tolerance / 10;
            if (distance - m_points.back().time > least && m_length.total() - distance > least)
                reach(pointAt(distance), 0);
        }
        reach(pointAt(m_length.total()), 0);
    }

    const std::vector<PathPoint> &points() const { return m_points; }

private:
    Vector3 positionAt(double distance) const
    {
        if (m_path.isClosed())
            distance -= std::floor(distance / m_length.total()) * m_length.total();
        return m_path.position(m_length.timeAt(distance));
    }

    /// A chord gives the way even where the path rests, and halves the turn at a corner.
    PathPoint pointAt(double distance) const
    {
        const double reach = m_tolerance / 20;
        const Vector3 chord = positionAt(distance + reach) - positionAt(distance - reach);
        const Vector3 way = chord.norm() > reach / 10 ? Vector3(chord.normalized()) : Vector3::Zero();
        return {distance, toValue(positionAt(distance)), toValue(way)};
    }

    bool fits(const PathPoint &from, const PathPoint &to) const
    {
        constexpr int steps = 8;
        constexpr double speedTolerance = 0.009;
        const Path piece(std::array{from, to}, false);
        for (int step = 1; step < steps; ++step) {
            const double distance = std::lerp(from.time, to.time, static_cast<double>(step) / steps);
            const Vector3 velocity = piece.velocity(distance);
            if (std::abs(velocity.norm() - 1) > speedTolerance ||
                (piece.position(distance) - positionAt(distance)).cross(velocity).norm() > 0.9 * m_tolerance)
                return false;
        }
        return true;
    }

    void reach(const PathPoint &to, int depth)
    {
        constexpr int deepest = 12;
        const PathPoint from = m_points.back();
        if (depth == deepest || to.time - from.time < 3 * m_tolerance || fits(from, to)) {
            m_points.push_back(to);
            return;
        }
        reach(pointAt((from.time + to.time) / 2), depth + 1);
        reach(to, depth + 1);
    }

    const Path &m_path;
    PathLength m_length;
    double m_tolerance;
    std::vector<PathPoint> m_points;
};

} // namespace

double walkingTime(const plugin::Vec3 &from, const plugin::Vec3 &to)
{
    return std::max(0.01, (toVector(to) - toVector(from)).norm() / walkingPace);
}

double easingTime(double duration)
{
    // With half as long again, a cubic from rest just reaches the speed that it had.
    return std::min(duration / 2, 1.5);
}

std::vector<PathPoint> pacedPoints(std::span<const plugin::Vec3> places, bool isClosed)
{
    std::vector<PathPoint> points(places.size());
    for (std::size_t at = 0; at < places.size(); ++at) {
        const bool isLast = at + 1 == places.size();
        points[at].position = places[at];
        if (!isClosed && (at == 0 || isLast))
            points[at].velocity = plugin::Vec3{};
        if (at == 0)
            continue;
        const double gap = walkingTime(places[at - 1], places[at]);
        points[at].time = points[at - 1].time + gap +
                          (!isClosed && (at == 1 || isLast) ? std::min(easingTime(gap), evenRamp / 2) : 0);
    }
    return points;
}

std::vector<Path::Knot> atConstantSpeed(const Path &path, double speed)
{
    const Refit refit(path);
    std::vector<Path::Knot> knots;
    knots.reserve(refit.points().size());
    for (const PathPoint &point : refit.points()) {
        knots.push_back({path.start() + point.time / speed, toVector(point.position),
                         speed * toVector(point.velocity.value_or(plugin::Vec3{}))});
    }
    return knots;
}

} // namespace marey::animation
