#include "model/eval/travel/Paths.h"

namespace marey::eval {

using namespace scene;

PathSource::PathSource(const Node &path, const Catalog &catalog)
    : points(path.points),
      isClosed(catalog.kindOf(path).get<bool>(path, QStringLiteral("closed"))),
      closing(catalog.kindOf(path).get<double>(path, QStringLiteral("closing")))
{}

animation::Path PathSource::spline() const
{
    return points ? animation::Path(*points, isClosed, closing) : animation::Path();
}

Following::Following(const Node &follower, const Catalog &catalog)
    : delay(catalog.kindOf(follower).get<double>(follower, QStringLiteral("follow.delay"))),
      speed(catalog.kindOf(follower).get<double>(follower, QStringLiteral("follow.speed"))),
      faces(catalog.kindOf(follower).get<bool>(follower, QStringLiteral("follow.face")))
{}

} // namespace marey::eval
