#include "model/eval/characters/PerformedChannel.h"

#include "model/eval/characters/CapturedJoint.h"
#include "model/scene/Capture.h"

namespace marey::eval {

using namespace kinematics;
using namespace scene;

std::shared_ptr<const PerformedChannel> PerformedChannel::of(const Scene &scene, const Context &context, int joint,
                                                             const ChannelSpec &channel)
{
    const int character = characterOf(scene, joint);
    if (character == Scene::noNode || !mayPerform(scene, character))
        return nullptr;
    const Binding binding(scene, context, character);
    const Result<Role> role = roleOf(scene, context, character, binding);
    const animation::Skeleton &skeleton = binding.skeleton();
    for (int bone = 0; role && role->source && bone < std::ssize(skeleton); ++bone) {
        if (binding.nodeOf(bone) != joint)
            continue;
        if (channel.slot < scaleSlot + (skeleton.rest.scales.empty() ? 0 : 3))
            return std::make_shared<const PerformedChannel>(*role, bone, channel.slot);
        const auto extra = std::ranges::find(skeleton.extras, animation::Extra{bone, channel.name});
        if (extra != skeleton.extras.end())
            return std::make_shared<const PerformedChannel>(*role, extra - skeleton.extras.begin(), channel.slot);
    }
    return nullptr;
}

double PerformedChannel::value(double time) const
{
    thread_local animation::Pose pose;
    thread_local animation::ModelPose scratch;
    m_role.source->pose(time - m_role.delay, {}, pose, scratch);
    if (m_slot >= scaleSlot + 3)
        return pose.extras[m_index];
    if (!isRotationSlot(m_slot))
        return (m_slot < rotationSlot ? pose.translations : pose.scales)[m_index][m_slot % 3];
    const animation::RotationAxes &axes = m_role.source->skeleton()[m_index].axes;
    return toAngles(axes.toChannels(pose.rotations[m_index]), axes.order)[m_slot - rotationSlot];
}

} // namespace marey::eval
