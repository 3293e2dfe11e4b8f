#include "model/eval/characters/PerformedChannel.h"

#include "model/eval/characters/CapturedJoint.h"
#include "model/scene/Capture.h"

#include <mutex>
#include <unordered_map>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

struct PerformedChannel::Poses {
    mutable std::mutex mutex;
    mutable std::unordered_map<double, animation::Pose> byTime;
};

PerformedChannel::PerformedChannel(const Context &context, Role role, int index, int slot)
    : m_role(std::move(role)),
      m_poses(context.remembered<Poses>(m_role.source, [] { return std::make_shared<const Poses>(); })),
      m_index(index),
      m_slot(slot)
{}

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
            return std::make_shared<const PerformedChannel>(context, *role, bone, channel.slot);
        const auto extra = std::ranges::find(skeleton.extras, animation::Extra{bone, channel.name});
        if (extra != skeleton.extras.end())
            return std::make_shared<const PerformedChannel>(context, *role, extra - skeleton.extras.begin(),
                                                            channel.slot);
    }
    return nullptr;
}

double PerformedChannel::value(double time) const
{
    constexpr std::size_t mostBones = 500'000;
    thread_local animation::ModelPose scratch;
    const std::scoped_lock lock(m_poses->mutex);
    if (m_poses->byTime.size() * m_role.source->skeleton().size() > mostBones)
        m_poses->byTime.clear();
    const auto [entry, isNew] = m_poses->byTime.try_emplace(time - m_role.delay);
    animation::Pose &pose = entry->second;
    if (isNew)
        m_role.source->pose(entry->first, {}, pose, scratch);
    if (m_slot >= scaleSlot + 3)
        return pose.extras[m_index];
    if (!isRotationSlot(m_slot))
        return (m_slot < rotationSlot ? pose.translations : pose.scales)[m_index][m_slot % 3];
    const animation::RotationAxes &axes = m_role.source->skeleton()[m_index].axes;
    return toAngles(axes.toChannels(pose.rotations[m_index]), axes.order)[m_slot - rotationSlot];
}

} // namespace marey::eval
