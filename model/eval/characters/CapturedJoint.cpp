#include "model/eval/characters/CapturedJoint.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

const CapturedJoint::Channel *CapturedJoint::Take::channel(int slot) const
{
    const auto found = std::ranges::find(channels, slot, &Channel::slot);
    return found == channels.end() ? nullptr : &*found;
}

const std::vector<double> *CapturedJoint::Take::samples(int slot) const
{
    const Channel *found = channel(slot);
    return found && found->track->isSampled() ? found->track->values[found->component].get() : nullptr;
}

CapturedJoint::CapturedJoint(const Scene &scene, const NodeKind &kind, int index)
    : m_order(RotationOrder::fromName(kind.get<QString>(scene.node(index), "order"))),
      m_stillAngles(toVector(kind.get<Vec3>(scene.node(index), "rotation")))
{
    for (const auto &[strip, clip] : clipsPlayedOn(scene, index)) {
        Take &take = m_takes.emplace_back(Take{strip, clip});
        const JointTracks *tracks = clip->tracksOf(jointKey(scene.node(index)));
        for (const QString &name : tracks ? tracks->channels() : QStringList()) {
            const ChannelSpec *channel = kind.channel(name);
            if (!channel || !isAnimatable(kind.propertyOf(*channel)))
                continue;
            take.channels.push_back({channel->slot, tracks->driving(name), animation::TrackPlace(name).component});
            if (isRotationSlot(channel->slot))
                take.rotation = take.channels.back().track;
        }
    }
}

const CapturedJoint::Take &CapturedJoint::takeAt(double time) const
{
    std::size_t shown = 0;
    while (shown + 1 < m_takes.size() && m_takes[shown + 1].strip.start <= time + sameTime)
        ++shown;
    return m_takes[shown];
}

bool CapturedJoint::captures(int slot) const
{
    return std::ranges::any_of(m_takes, [&](const Take &take) { return take.channel(slot) != nullptr; });
}

double CapturedJoint::value(int slot, double time, double still) const
{
    if (m_takes.empty())
        return still;
    const Take &take = takeAt(time);
    const Channel *channel = take.channel(slot);
    if (!channel)
        return still;
    const double frame = take.frameAt(time);
    return isRotationSlot(slot) ? angles(take, frame)[channel->component]
                                : channel->track->valueAt(channel->component, frame, take.clip->fps);
}

Vector3 CapturedJoint::channelAngles(double time) const
{
    const Take &take = takeAt(time);
    Vector3 degrees = angles(take, take.frameAt(time));
    for (int axis = 0; take.rotation && axis < 3; ++axis) {
        if (!take.rotation->values[axis])
            degrees[axis] = m_stillAngles[axis];
    }
    return degrees;
}

Vector3 CapturedJoint::angles(const Take &take, double frame) const
{
    return take.rotation ? take.rotation->anglesAt(frame, take.clip->fps, m_order, m_stillAngles) : m_stillAngles;
}

} // namespace marey::eval
