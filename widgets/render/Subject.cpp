#include "widgets/render/Subject.h"

#include "model/eval/looks/CloudBounds.h"

namespace marey::render {

using Eigen::AlignedBox3d;
using kinematics::Vector3;

namespace {

/// Flat, on the ground, and at least a small room across.
bool isFloor(const AlignedBox3d &box)
{
    const double width = std::min(box.sizes().x(), box.sizes().z());
    return width >= 3 && std::abs(box.max().y()) < 0.02 * width && box.sizes().y() < 0.05 * width;
}

} // namespace

std::vector<AlignedBox3d> subjectBoxes(const eval::Drawables &drawables)
{
    std::vector<AlignedBox3d> boxes;
    for (const eval::Capsule &capsule : drawables.capsules) {
        const Vector3 reach = Vector3::Constant(capsule.radius);
        boxes.emplace_back(Vector3(capsule.from.cwiseMin(capsule.to) - reach),
                           Vector3(capsule.from.cwiseMax(capsule.to) + reach));
    }
    for (const eval::MeshInstance &instance : drawables.meshes) {
        if (!instance.mesh->bounds.isEmpty())
            boxes.push_back(instance.mesh->bounds.cast<double>().transformed(instance.transform));
    }
    for (const eval::ModelInstance &instance : drawables.models)
        boxes.push_back(instance.bounds);
    std::erase_if(boxes, [](const AlignedBox3d &box) { return !box.sizes().allFinite() || isFloor(box); });
    for (const eval::Cloud &cloud : drawables.clouds) {
        if (const AlignedBox3d box = eval::coreBounds(cloud); !box.isEmpty())
            boxes.push_back(box);
    }
    if (boxes.empty() && !drawables.bounds().isEmpty())
        boxes.push_back(drawables.bounds());
    return boxes;
}

} // namespace marey::render
