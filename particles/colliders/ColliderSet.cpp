#include "particles/colliders/ColliderSet.h"

#include "particles/Properties.h"
#include "particles/colliders/Bodies.h"
#include "particles/colliders/ColliderNodes.h"

#include <algorithm>

namespace marey::particles {

using namespace plugin;

namespace {

struct StraightFlight {
    static Motion<float> fly(const Motion<float> &from, float time)
    {
        return {from.position + from.velocity * time, from.velocity};
    }
    static float lead() { return 0; }
    static float excess(const Vec3f &) { return 0; }
};

std::optional<Collider> colliderOf(SimulationHost &host, NodeHandle node, double from, double to)
{
    const QString type = host.type(node);
    const auto placed = [&](double time, double scale) {
        const Affine<double> matrix = toAffine(host.matrix(node, time));
        return Affine<double>{matrix.x * scale, matrix.y * scale, matrix.z * scale, matrix.origin};
    };
    if (type == QLatin1String(sphereColliderType)) {
        const Parameter radius(host, node, "radius");
        return ballCollider({placed(from, radius.at(host, from)), placed(to, radius.at(host, to)), to - from});
    }
    if (type == QLatin1String(planeColliderType))
        return planeCollider({placed(from, 1), placed(to, 1), to - from}, Parameter(host, node, "size", 0).at(host, to),
                             Parameter(host, node, "size", 1).at(host, to));
    return std::nullopt;
}

} // namespace

ColliderSet::ColliderSet(SimulationHost &host, double from, double to) : m_duration(static_cast<float>(to - from))
{
    const std::vector<BoneCapsule> before = host.bones(from);
    const std::vector<BoneCapsule> after = host.bones(to);
    for (std::size_t bone = 0; bone < after.size(); ++bone) {
        if (after[bone].radius > 0)
            m_colliders.push_back(capsuleCollider({toVec(before[bone].from), toVec(before[bone].to)},
                                                  {toVec(after[bone].from), toVec(after[bone].to)}, after[bone].radius,
                                                  to - from));
    }
    for (const NodeHandle node : host.influences()) {
        if (const std::optional<Collider> collider = colliderOf(host, node, from, to))
            m_colliders.push_back(*collider);
    }
    const auto *ground = dynamic_cast<const GroundHost *>(&host);
    if (const auto bounds = ground ? ground->groundBounds() : std::nullopt) {
        // Rounding must not cut off a flat floor.
        const Vec3d margin{1e-3, 1e-3, 1e-3};
        m_colliders.push_back({.shape = Collider::Shape::Ground,
                               .lowest = toFloat(toVec((*bounds)[0]) - margin),
                               .highest = toFloat(toVec((*bounds)[1]) + margin),
                               .ground = ground});
    }
}

Motion<float> ColliderSet::move(const Vec3f &from, const Vec3f &to, float radius, const Material &material) const
{
    const Vec3f velocity = m_duration > 0 ? (to - from) * (1 / m_duration) : Vec3f{};
    return collide<float>(colliders(), {from, velocity}, {to, velocity}, m_duration, solidRadius(radius, from),
                          material, StraightFlight{}, true);
}

Vec3f ColliderSet::pushOut(const Vec3f &from, const Vec3f &to, float radius) const
{
    return pushedOut(colliders(), Path<float>{from, to, m_duration, solidRadius(radius, from)}, true);
}

} // namespace marey::particles
