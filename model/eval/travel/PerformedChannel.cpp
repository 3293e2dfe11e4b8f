#include "model/eval/travel/PerformedChannel.h"

#include "model/scene/Capture.h"

namespace marey::eval {

using namespace kinematics;
using namespace scene;

Quaternion performedRotation(const motion::Rig &rig, const motion::LocalPose &pose, int point)
{
    const bool isRoot = rig.skeleton[point].parent == motion::noPoint;
    return rig.freedoms[point].toRotation(isRoot ? rig.upright.conjugate() * pose.turns[point] : pose.turns[point]);
}

Vector3 performedTranslation(const motion::Rig &rig, const motion::LocalPose &pose, int point)
{
    const bool isRoot = rig.skeleton[point].parent == motion::noPoint;
    return isRoot ? rig.upright.conjugate() * pose.offsets[point] : pose.offsets[point];
}

std::shared_ptr<const PerformedChannel> PerformedChannel::of(const Scene &scene, const Catalog &catalog, int joint,
                                                             int slot)
{
    const int character = characterOf(scene, joint);
    if (slot >= scaleSlot || character == Scene::noNode || !mayPerform(scene, character))
        return nullptr;
    const Figure figure(scene, catalog, character);
    const Result<Role> role = roleOf(scene, catalog, character, figure);
    for (int point = 0; role && role->performance && point < std::ssize(figure.skeleton()); ++point) {
        if (figure.nodeOf(point) == joint)
            return std::make_shared<const PerformedChannel>(*role, point, slot);
    }
    return nullptr;
}

double PerformedChannel::value(double time) const
{
    thread_local motion::LocalPose pose;
    thread_local motion::WorldPose scratch;
    m_role.performance->pose(time - m_role.delay, {}, pose, scratch);
    const motion::Rig &rig = m_role.performance->rig();
    if (!isRotationSlot(m_slot))
        return performedTranslation(rig, pose, m_point)[m_slot - translationSlot];
    return toAngles(performedRotation(rig, pose, m_point), rig.freedoms[m_point].order)[m_slot - rotationSlot];
}

} // namespace marey::eval
