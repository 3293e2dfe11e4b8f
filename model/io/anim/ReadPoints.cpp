#include "model/io/anim/ReadParts.h"
#include "model/paths/Path.h"

#include <algorithm>

namespace marey::io::anim {

using namespace scene;

namespace {

PathPoint readPoint(const Field &field)
{
    const std::vector<Field> parts = field.json().isArray() ? field.items() : std::vector<Field>();
    if (parts.size() != 4 && parts.size() != 7)
        field.failWanting("[time, x, y, z] or [time, x, y, z, dx, dy, dz]");
    const auto number = [&](int part) { return parts[part].number(animation::validOnPath); };
    PathPoint point{number(0), {number(1), number(2), number(3)}};
    if (parts.size() == 7)
        point.velocity = Vec3{number(4), number(5), number(6)};
    return point;
}

} // namespace

PathPoints readPoints(const Field &field)
{
    std::vector<PathPoint> points;
    std::ranges::transform(field.items(), std::back_inserter(points), readPoint);
    std::ranges::stable_sort(points, {}, &PathPoint::time);
    const auto clash = std::ranges::adjacent_find(
        points, [](const PathPoint &a, const PathPoint &b) { return b.time - a.time <= sameTime; });
    if (clash != points.end())
        field.fail(QString("two points are at the time %1; each needs a time of its own").arg(clash->time));
    return points.empty() ? PathPoints() : PathPoints(std::move(points));
}

} // namespace marey::io::anim
