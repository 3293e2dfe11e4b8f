#pragma once

#include "model/eval/Context.h"
#include "model/paths/Path.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::eval {

/// All that a path node's spline is made from, in a form that is quick to compare.
struct PathSource {
    PathSource() = default;
    PathSource(const scene::Node &path, const scene::Catalog &catalog);

    /// In the node's own axes, with a knot for each point.
    animation::Path spline() const;
    /// The same with the timing that it is followed at.
    animation::Path paced() const;

    bool operator==(const PathSource &) const = default;

    PathPoints points;
    bool isClosed = false;
    double closing = 0;
    bool isEven = false;
};

/// The way that a path node's followers go: paced, and over the ground.
std::shared_ptr<const animation::Path> routeOf(const scene::Scene &scene, const Context &context, int path);

/// How a node follows its path.
struct Following {
    Following() = default;
    Following(const scene::Node &follower, const scene::Catalog &catalog);

    /// The path's own time at a time of the scene.
    double pathTime(double time) const { return (time - delay) * speed; }

    double delay = 0;
    double speed = 1;
    bool faces = true;
};

} // namespace marey::eval
