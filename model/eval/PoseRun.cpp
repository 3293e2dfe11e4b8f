#include "model/eval/PoseRun.h"

#include "model/kinematics/Slerp.h"

#include <algorithm>

namespace marey::eval {

using namespace kinematics;
using namespace scene;

namespace {

/// parent * T * R, written out: Eigen's product goes through temporaries that cost as much as the arithmetic.
void compose(const Transform &parent, const double *translation, const Quaternion &q, Transform &result)
{
    const double x2 = q.x() + q.x();
    const double y2 = q.y() + q.y();
    const double z2 = q.z() + q.z();
    const double xx = q.x() * x2;
    const double yy = q.y() * y2;
    const double zz = q.z() * z2;
    const double xy = q.x() * y2;
    const double xz = q.x() * z2;
    const double yz = q.y() * z2;
    const double wx = q.w() * x2;
    const double wy = q.w() * y2;
    const double wz = q.w() * z2;

    const Vector3 a = parent.matrix().col(0);
    const Vector3 b = parent.matrix().col(1);
    const Vector3 c = parent.matrix().col(2);
    result.matrix().col(3) = parent.matrix().col(3) + a * translation[0] + b * translation[1] + c * translation[2];
    result.matrix().col(0) = a * (1 - yy - zz) + b * (xy + wz) + c * (xz - wy);
    result.matrix().col(1) = a * (xy - wz) + b * (1 - xx - zz) + c * (yz + wx);
    result.matrix().col(2) = a * (xz + wy) + b * (yz - wx) + c * (1 - xx - yy);
}

} // namespace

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
    for (const CapturedJoint::Take &take : node.capture.takes()) {
        if (!take.clip.is(m_clip) || take.strip != m_strip || (table && table != m_table))
            return false;
        for (const auto &[slot, samples] : take.others)
            m_channels.push_back({firstValue + slot, samples});
    }
    m_joints.push_back({.frame = node.joint.frame,
                        .still = fromAngles(Vector3(&node.stillValues[rotationSlot]), node.joint.order),
                        .parent = parent,
                        .column = table ? column : -1,
                        .translation = firstValue + translationSlot,
                        .hasFrame = !node.joint.frame.vec().isZero(0)});
    return true;
}

void PoseRun::evaluate(double time, double *values, Quaternion *rotations, Transform *world) const
{
    const double frame = m_strip.frameAt(*m_clip, time);
    const int before = static_cast<int>(frame);
    const Quaternion *from = m_table->row(before);
    const Quaternion *to = m_table->row(frame > before ? before + 1 : before);
    for (const auto &[slot, samples] : m_channels)
        values[slot] = interpolate(*samples, frame);

    // Two loops, because the first has no chain of dependencies and so overlaps its reads from the table.
    const Slerp between(frame - before);
    Quaternion *rotation = rotations + m_first;
    for (const Joint &joint : m_joints)
        *rotation++ = joint.column < 0 ? joint.still : between(from[joint.column], to[joint.column]);

    int node = m_first;
    for (const Joint &joint : m_joints) {
        Quaternion turn = rotations[node];
        if (joint.hasFrame)
            turn.vec() = joint.frame * Vector3(turn.vec());
        compose(world[joint.parent], values + joint.translation, turn, world[node]);
        ++node;
    }
}

} // namespace marey::eval
