#pragma once

#include "model/eval/looks/CloudBounds.h"
#include "model/eval/looks/Drawables.h"

namespace marey::eval {

/// Calls `visit(node, box)` for each thing that counts towards Drawables::bounds.
template <typename Visit>
void forEachBox(const Drawables &drawables, Visit visit)
{
    using Box = Eigen::AlignedBox3d;
    using kinematics::Vector3;
    for (const Capsule &capsule : drawables.capsules) {
        const Vector3 reach = Vector3::Constant(capsule.radius);
        visit(capsule.node, Box(Vector3(capsule.from.cwiseMin(capsule.to) - reach),
                                Vector3(capsule.from.cwiseMax(capsule.to) + reach)));
    }
    for (const MeshInstance &instance : drawables.meshes) {
        if (!instance.mesh->bounds.isEmpty())
            visit(instance.node, instance.mesh->bounds.cast<double>().transformed(instance.transform));
    }
    for (const ModelInstance &instance : drawables.models)
        visit(instance.node, instance.bounds);
    for (const Cloud &cloud : drawables.clouds)
        visit(cloud.node, coreBounds(cloud));
    for (const Line &line : drawables.lines) {
        if (line.role == Line::Role::Body)
            visit(line.node, Box(line.from).extend(line.to));
    }
    for (const Marker &marker : drawables.markers) {
        if (marker.strokes.empty())
            visit(marker.node, Box(Vector3(marker.transform.translation())));
    }
}

} // namespace marey::eval
