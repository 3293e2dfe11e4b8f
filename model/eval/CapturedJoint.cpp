#include "model/eval/CapturedJoint.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

const std::vector<double> *CapturedJoint::Take::samples(int slot) const
{
    if (isRotationSlot(slot))
        return angles[slot - rotationSlot];
    const auto found = std::ranges::find(others, slot, &Channel::slot);
    return found == others.end() ? nullptr : found->samples;
}

CapturedJoint::CapturedJoint(const Scene &scene, const NodeKind &kind, int index)
    : m_order(RotationOrder::fromName(kind.get<QString>(scene.node(index), "order"))),
      m_stillAngles(toVector(kind.get<Vec3>(scene.node(index), "rotation")))
{
    for (const PlayedTrack &played : playedTracks(scene, index)) {
        Take take{.strip = played.strip, .clip = played.clip};
        for (const auto &[name, samples] : *played.track) {
            const ChannelSpec *channel = kind.channel(name);
            if (!channel || !isAnimatable(kind.propertyOf(*channel)))
                continue;
            if (isRotationSlot(channel->slot))
                take.angles[channel->component] = samples.get();
            else
                take.others.push_back({channel->slot, samples.get()});
        }
        m_takes.push_back(std::move(take));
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
    return std::ranges::any_of(m_takes, [&](const Take &take) { return take.samples(slot) != nullptr; });
}

double CapturedJoint::value(int slot, double time, double still) const
{
    if (m_takes.empty())
        return still;
    const Take &take = takeAt(time);
    const std::vector<double> *samples = take.samples(slot);
    if (!samples)
        return still;
    const double frame = take.frameAt(time);
    return isRotationSlot(slot) ? angles(take, frame)[slot - rotationSlot] : interpolate(*samples, frame);
}

Vector3 CapturedJoint::sampledAngles(const Take &take, int frame) const
{
    Vector3 degrees = m_stillAngles;
    for (int axis = 0; axis < 3; ++axis) {
        if (take.angles[axis])
            degrees[axis] = (*take.angles[axis])[frame];
    }
    return degrees;
}

Quaternion CapturedJoint::rotation(const Take &take, int frame) const
{
    return fromAngles(sampledAngles(take, frame), m_order);
}

Vector3 CapturedJoint::angles(const Take &take, double frame) const
{
    const int before = static_cast<int>(frame);
    if (frame == before)
        return sampledAngles(take, before);
    const Quaternion between = rotation(take, before).slerp(frame - before, rotation(take, before + 1));
    return toAngles(between, m_order, sampledAngles(take, frame - before < 0.5 ? before : before + 1));
}

bool CapturedJoint::turnsAlike(const Take &take, const CapturedJoint &other, const Take &otherTake) const
{
    return take.angles == otherTake.angles && m_order == other.m_order && m_stillAngles == other.m_stillAngles;
}

} // namespace marey::eval
