#pragma once

#include "model/paths/Path.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::eval {

/// All that a path node's spline is made from, in a form that is quick to compare.
struct PathSource {
    PathSource() = default;
    PathSource(const scene::Node &path, const scene::Catalog &catalog);

    /// In the node's own axes.
    animation::Path spline() const;

    bool operator==(const PathSource &) const = default;

    PathPoints points;
    bool isClosed = false;
    double closing = 0;
};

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
