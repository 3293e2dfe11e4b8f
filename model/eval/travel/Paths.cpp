#include "model/eval/travel/Paths.h"

#include "model/eval/travel/Grounds.h"
#include "model/paths/Route.h"

namespace marey::eval {

using namespace scene;

PathSource::PathSource(const Node &path, const Catalog &catalog)
    : points(path.points),
      isClosed(catalog.kindOf(path).get<bool>(path, QStringLiteral("closed"))),
      closing(catalog.kindOf(path).get<double>(path, QStringLiteral("closing"))),
      isEven(catalog.kindOf(path).get<bool>(path, QStringLiteral("even")))
{}

animation::Path PathSource::spline() const
{
    return points ? animation::Path(*points, isClosed, closing) : animation::Path();
}

animation::Path PathSource::paced() const
{
    return isEven ? animation::evenlyPaced(spline()) : spline();
}

std::shared_ptr<const animation::Path> routeOf(const Scene &scene, const Context &context, int path)
{
    const std::pair source(PathSource(scene.node(path), context), terrainOf(scene, context, path));
    const auto make = [&] {
        return std::make_shared<const animation::Path>(animation::draped(source.first.paced(), source.second));
    };
    return source.first.isEven || source.second ? context.remembered<animation::Path>(source, make) : make();
}

Following::Following(const Node &follower, const Catalog &catalog)
    : delay(catalog.kindOf(follower).get<double>(follower, QStringLiteral("follow.delay"))),
      speed(catalog.kindOf(follower).get<double>(follower, QStringLiteral("follow.speed"))),
      faces(catalog.kindOf(follower).get<bool>(follower, QStringLiteral("follow.face")))
{}

} // namespace marey::eval
