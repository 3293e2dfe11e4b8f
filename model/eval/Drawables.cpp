#include "model/eval/Drawables.h"

#include "model/eval/CloudBounds.h"

namespace marey::eval {

using kinematics::Vector3;

void Drawables::clear()
{
    capsules.clear();
    meshes.clear();
    markers.clear();
    clouds.clear();
    guides.clear();
    lines.clear();
    lights.clear();
}

Eigen::AlignedBox3d Drawables::bounds(int first, int end) const
{
    const auto wanted = [&](int node) { return node >= first && node < end; };
    Eigen::AlignedBox3d box;
    for (const Capsule &capsule : capsules) {
        if (!wanted(capsule.node))
            continue;
        box.extend(capsule.from.cwiseMin(capsule.to) - Vector3::Constant(capsule.radius));
        box.extend(capsule.from.cwiseMax(capsule.to) + Vector3::Constant(capsule.radius));
    }
    for (const MeshInstance &instance : meshes) {
        if (wanted(instance.node) && !instance.mesh->bounds.isEmpty())
            box.extend(instance.mesh->bounds.cast<double>().transformed(instance.transform));
    }
    for (const Cloud &cloud : clouds) {
        if (wanted(cloud.node))
            box.extend(coreBounds(cloud));
    }
    for (const Line &line : lines) {
        if (wanted(line.node) && line.role == Line::Role::Body)
            box.extend(line.from).extend(line.to);
    }
    for (const Marker &marker : markers) {
        if (wanted(marker.node) && marker.strokes.empty())
            box.extend(Vector3(marker.transform.translation()));
    }
    return box;
}

} // namespace marey::eval
