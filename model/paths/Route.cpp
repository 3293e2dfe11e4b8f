#include "model/paths/Route.h"

#include "model/animation/Smooth.h"
#include "model/kinematics/Rotation.h"
#include "model/paths/PathLength.h"

namespace marey::animation {

namespace {

using kinematics::toValue;

/// Bounds the work on a path that is hours or miles long.
constexpr double mostRoutePoints = 20'000;

/// The last point of a closed path is its first again.
Path through(std::vector<PathPoint> points, bool isClosed)
{
    const double closing = points.back().time - (points.end() - 2)->time;
    points.resize(points.size() - (isClosed ? 1 : 0));
    return {points, isClosed, closing};
}

} // namespace

Path evenlyPaced(const Path &path)
{
    const std::vector<Path::Knot> &knots = path.knots();
    if (knots.size() < 2)
        return path;
    const PathLength length(path);
    const double step = std::max(0.1, (path.end() - path.start()) / mostRoutePoints);
    std::vector<PathPoint> points;
    for (std::size_t from = 0, to = 1; to < knots.size(); ++to) {
        if (to + 1 < knots.size() && !knots[to].velocity.isZero())
            continue;
        const double duration = knots[to].time - knots[from].time;
        const auto rampAt = [&](std::size_t knot) {
            return knots[knot].velocity.isZero() ? std::min(evenRamp, duration / 2) : 0;
        };
        const double start = rampAt(from);
        const double stop = rampAt(to);
        const double speed = (length.atKnot(to) - length.atKnot(from)) / (duration - (start + stop) / 2);
        const int count = std::max(4, static_cast<int>(std::ceil(duration / step)));
        for (int at = points.empty() ? 0 : 1; at <= count; ++at) {
            const double time = duration * at / count;
            const double covered = speed * (easedDistance(time, start) - easedDistance(time - duration + stop, stop));
            const double own =
                std::clamp(length.timeAt(length.atKnot(from) + covered), knots[from].time, knots[to].time);
            const double share = (start > 0 ? ease(time / start) : 1) * (stop > 0 ? ease((duration - time) / stop) : 1);
            points.push_back({knots[from].time + time, toValue(path.position(own)),
                              toValue(Vector3(speed * share * path.direction(own)))});
        }
        from = to;
    }
    return through(std::move(points), path.isClosed());
}

Path draped(const Path &path, const Terrain &terrain)
{
    // In metres.
    constexpr double spacing = 0.05;
    constexpr double rampLength = 0.4;

    const std::vector<Path::Knot> &knots = path.knots();
    if (!terrain || knots.size() < 2)
        return path;

    const PathLength length(path);
    const double step = std::max(spacing, length.total() / mostRoutePoints);
    std::vector<double> times{path.start()};
    for (std::size_t knot = 1; knot < knots.size(); ++knot) {
        const double count = std::max(1.0, std::ceil((length.atKnot(knot) - length.atKnot(knot - 1)) / step));
        for (int at = 1; at <= count; ++at)
            times.push_back(std::lerp(knots[knot - 1].time, knots[knot].time, at / count));
    }
    std::vector<Vector3> places(times.size());
    std::ranges::transform(times, places.begin(), [&](double time) { return path.position(time); });

    // Only what sticks out of the smoothed ground lifts it, so it lies on a slope.
    const int radius = static_cast<int>(rampLength / step);
    std::vector<double> levels = terrain.levelsUnder(places, routeHeadroom);
    std::vector<double> heights = blurred(levels, radius);
    std::ranges::transform(levels, heights, levels.begin(),
                           [](double level, double smooth) { return std::max(0.0, level - smooth); });
    std::ranges::transform(heights, envelope(levels, radius / 2), heights.begin(), std::plus());

    std::vector<PathPoint> points;
    points.reserve(times.size());
    for (std::size_t at = 0; at < times.size(); ++at) {
        const std::size_t before = at == 0 ? 0 : at - 1;
        const std::size_t after = std::min(at + 1, times.size() - 1);
        const double slope =
            (heights[after] - heights[before]) / (onGround(places[after] - places[before]).norm() + 1e-9);
        const Vector3 velocity = path.velocity(times[at]);
        points.push_back({times[at],
                          {places[at].x(), heights[at], places[at].z()},
                          plugin::Vec3{velocity.x(), slope * onGround(velocity).norm(), velocity.z()}});
    }
    return through(std::move(points), path.isClosed());
}

} // namespace marey::animation
