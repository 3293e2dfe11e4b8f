#pragma once

#include "model/assets/Mesh.h"
#include "model/io/fbx/container/Record.h"
#include "model/kinematics/Math.h"

namespace marey::io::fbx {

/// A geometry's faces as triangles. A control point becomes a vertex for each normal, texture coordinate and colour
/// that its corners have.
struct Polygons {
    /// `place` moves the points. There must be a material. Throws a Failure on bad input.
    Polygons(const Record &geometry, const kinematics::Transform &place,
             std::span<const assets::MaterialPtr> materials);

    /// With no influences and no morphs, and not finished.
    assets::Surface surface;
    /// By vertex, its control point.
    std::vector<int> points;
    int pointCount = 0;
};

} // namespace marey::io::fbx
