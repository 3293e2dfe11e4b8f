#include "model/paths/Path.h"

#include "model/animation/Smooth.h"

#include <marey/plugin/CurveEvaluator.h>

namespace marey::animation {

using kinematics::toVector;

Path::Path(std::span<const PathPoint> points, bool closed, double closing) : m_isClosed(closed && points.size() > 1)
{
    m_knots.reserve(points.size() + 1);
    for (const PathPoint &point : points)
        m_knots.push_back({point.time, toVector(point.position)});
    if (points.size() < 2) {
        m_knots.resize(1);
        return;
    }
    const double meanGap = (end() - start()) / static_cast<double>(points.size() - 1);
    if (m_isClosed)
        m_knots.push_back({end() + (closing > plugin::sameTime ? closing : meanGap), m_knots.front().position});

    for (std::size_t at = 0; at < points.size(); ++at) {
        Knot before = m_knots[at == 0 ? 0 : at - 1];
        if (at == 0 && m_isClosed)
            before = {points.back().time - (end() - start()), toVector(points.back().position)};
        const Knot &after = m_knots[std::min(at + 1, m_knots.size() - 1)];
        const std::optional<plugin::Vec3> &given = points[at].velocity;
        m_knots[at].velocity =
            given ? toVector(*given) : Vector3((after.position - before.position) / (after.time - before.time));
    }
    if (m_isClosed)
        m_knots.back().velocity = m_knots.front().velocity;
}

Path::Place Path::placeAt(double time) const
{
    if (m_isClosed)
        time -= std::floor((time - start()) / (end() - start())) * (end() - start());
    const auto after = std::ranges::upper_bound(m_knots.begin() + 1, m_knots.end() - 1, time, {}, &Knot::time);
    const Knot &before = *(after - 1);
    return {static_cast<std::size_t>(after - m_knots.begin()) - 1,
            std::clamp((time - before.time) / (after->time - before.time), 0.0, 1.0)};
}

Vector3 Path::position(double time) const
{
    if (m_knots.size() == 1)
        return m_knots[0].position;
    const auto [knot, share] = placeAt(time);
    const Knot &from = m_knots[knot];
    const Knot &to = m_knots[knot + 1];
    const double gap = to.time - from.time;
    return hermite<Vector3>(from.position, gap * from.velocity, to.position, gap * to.velocity, share);
}

Vector3 Path::slope(Place place) const
{
    const Knot &from = m_knots[place.knot];
    const Knot &to = m_knots[place.knot + 1];
    const double u = place.share;
    return 6 * u * (1 - u) * (to.position - from.position) / (to.time - from.time) +
           (1 - u) * (1 - 3 * u) * from.velocity + u * (3 * u - 2) * to.velocity;
}

Vector3 Path::velocity(double time) const
{
    const bool isOutside = !m_isClosed && (time < start() - plugin::sameTime || time > end() + plugin::sameTime);
    return m_knots.size() == 1 || isOutside ? Vector3::Zero() : slope(placeAt(time));
}

Vector3 Path::direction(double time) const
{
    if (m_knots.size() == 1)
        return Vector3::UnitZ();
    constexpr double still = 1e-9;
    // Just inside a piece that starts or ends at rest, the slope already points the way.
    constexpr double inside = 1e-4;
    const Place now = placeAt(time);
    const std::size_t pieces = m_knots.size() - 1;
    Vector3 way = slope(now);
    if (way.norm() < still && now.share > inside)
        way = slope({now.knot, now.share - inside});
    for (std::size_t back = 1; way.norm() < still && back <= (m_isClosed ? pieces : now.knot); ++back)
        way = slope({(now.knot + pieces - back) % pieces, 1 - inside});
    for (std::size_t knot = now.knot; way.norm() < still && knot < pieces; ++knot)
        way = slope({knot, inside});
    return way.norm() < still ? Vector3::UnitZ() : way.normalized();
}

} // namespace marey::animation
