#include "particles/springs/Settling.h"

#include "particles/colliders/ColliderSet.h"

#include <algorithm>

namespace marey::particles {

void settle(std::vector<PointMass> &masses, NetStep step, int rounds)
{
    for (int round = 0; round < rounds; ++round) {
        for (Load &load : step.loads)
            load.drag = 2000 / (1.0 + round * round);
        advanceNet(masses, step);
    }
    for (PointMass &mass : masses)
        mass.velocity = {};
}

void foldOntoPlanes(std::vector<PointMass> &masses, const NetStep &step, const Vec3d &aside)
{
    if (step.pins.empty() || !step.colliders)
        return;
    bool folded = false;
    for (const Collider &collider : step.colliders->colliders()) {
        if (collider.shape != Collider::Shape::Plane)
            continue;
        const auto nearest = [&](const Vec3d &point) {
            return nearestOn(collider, toFloat(point), toFloat(step.pins.front().target));
        };
        const auto isBeyond = [&](const Vec3d &point) { return nearest(point).distance < -1e-6F; };
        if (std::ranges::any_of(step.pins, isBeyond, &Pin::target))
            continue;
        const Vec3d normal = Vec3d{} + nearest({}).normal;
        const Vec3d along = normalized(aside - normal * dot(aside, normal), perpendicular(normal));
        for (PointMass &mass : masses) {
            if (isBeyond(mass.position)) {
                mass.position += (normal + along) * (step.radius - nearest(mass.position).distance);
                folded = true;
            }
        }
    }
    if (folded)
        settle(masses, step, 10);
}

} // namespace marey::particles
