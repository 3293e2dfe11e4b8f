#include "model/eval/PoseRun.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

bool PoseRun::isPlain(const CompiledNode &node)
{
    const std::vector<CapturedJoint::Take> &takes = node.capture.takes();
    const auto scales = [](const CapturedJoint::Channel &channel) {
        return channel.slot >= scaleSlot && channel.slot < scaleSlot + 3;
    };
    return node.curves.empty() && !node.isClamped && !node.jointSlots && !node.upright &&
           Vector3(&node.stillValues[scaleSlot]) == Vector3::Ones() && takes.size() <= 1 &&
           (takes.empty() || std::ranges::none_of(takes[0].others, scales));
}

bool PoseRun::append(const CompiledNode &node, const RotationTable *table, int column, int parent, int firstValue)
{
    if (std::ssize(m_joints) == PlainJoint::mostAtOnce)
        return false;
    for (const CapturedJoint::Take &take : node.capture.takes()) {
        if (!take.clip.is(m_clip) || take.strip != m_strip || (table && table != m_table))
            return false;
        for (const auto &[slot, samples] : take.others)
            m_channels.push_back({firstValue + slot, samples});
    }
    m_joints.push_back({.frame = node.joint.frame,
                        .still = fromAngles(Vector3(&node.stillValues[rotationSlot]), node.joint.order),
                        .parent = parent - m_first,
                        .column = table ? column : -1,
                        .translation = firstValue + translationSlot,
                        .hasFrame = !node.joint.frame.vec().isZero(0)});
    return true;
}

void PoseRun::evaluate(double time, double *values, Quaternion *rotations, Transform *world) const
{
    const double frame = m_strip.frameAt(*m_clip, time);
    const int before = static_cast<int>(frame);
    for (const auto &[slot, samples] : m_channels)
        values[slot] = interpolate(*samples, frame);
    const SampleRows rows{m_table->row(before), m_table->row(frame > before ? before + 1 : before), frame - before};
    posePlainJoints(m_joints, rows, values, rotations + m_first, world + m_first);
}

} // namespace marey::eval
