#include "model/kinematics/Chain.h"

namespace marey::kinematics {

Transform Chain::parentWorld(std::size_t part) const
{
    Transform world = parts[0].mount;
    for (std::size_t i = 0; i < part; ++i)
        world = world * localTransform(parts[i].link.joint, parts[i].link.state) * parts[i + 1].mount;
    return world;
}

Vector3 Chain::effectorPosition() const
{
    Vector3 point = effector;
    for (std::size_t i = parts.size(); i-- > 0;)
        point = parts[i].mount * (localTransform(parts[i].link.joint, parts[i].link.state) * point);
    return point;
}

double Chain::length() const
{
    double sum = 0;
    Transform world = Transform::Identity();
    Vector3 previous = pivot(0);
    for (const Part &part : parts) {
        world = world * part.mount;
        const Vector3 at = world * part.link.state.translation;
        sum += (at - std::exchange(previous, at)).norm();
        world = world * localTransform(part.link.joint, part.link.state);
    }
    return sum + (world * effector - previous).norm();
}

} // namespace marey::kinematics
