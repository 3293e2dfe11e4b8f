#include "model/repair/Subject.h"

#include <algorithm>

namespace marey::animation::repair {

using namespace kinematics;

void Subject::measure()
{
    const Pose pose = motion.pose(frameCount() / 2);
    levers.assign(skeleton.size(), 0);
    for (int bone = static_cast<int>(levers.size()) - 1; bone >= 0; --bone) {
        if (const int parent = skeleton[bone].parent; parent != noBone)
            levers[parent] = std::max(levers[parent], levers[bone] + pose.translations[bone].norm());
    }
    scale = skeleton.humanoid.hasLegs() ? sizeOf(skeleton.humanoid, ModelPose(skeleton, pose).positions) : levers[0];
    if (!(scale > 1e-9))
        scale = 1;
}

// A rotation may also hold that of what carries the joint, or that of its hinge, so only changes are passed between
// rotations and angles: on the inner side in the first case, and on the outer side otherwise.

Quaternion Subject::rotationWith(int bone, int frame, const Vector3 &degrees) const
{
    const RotationAxes &axes = skeleton[bone].axes;
    const Quaternion undo = axes.fromChannels(fromAngles(motion.angles[bone][frame], axes.order)).conjugate();
    const Quaternion now = axes.fromChannels(fromAngles(degrees, axes.order));
    const Quaternion &turn = motion.rotations[bone][frame];
    return (isCarried[bone] ? turn * undo * now : now * undo * turn).normalized();
}

void Subject::setAngles(int bone, int frame, const Vector3 &degrees)
{
    motion.rotations[bone].set(frame, rotationWith(bone, frame, degrees));
    motion.angles[bone].set(frame, degrees);
}

void Subject::setRotations(int bone, int first, std::span<const Quaternion> rotations)
{
    const RotationAxes &axes = skeleton[bone].axes;
    const std::span<Vector3> own = motion.angles[bone].byFrame();
    Vector3 oldBefore = own[std::max(first - 1, 0)];
    double changeBefore = 0;
    for (int frame = first; frame < frameCount(); ++frame) {
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the element is about to change.
        const Vector3 old = own[frame];

        const Quaternion was = motion.rotations[bone][frame];
        const bool isGiven = frame - first < std::ssize(rotations);
        const double change = isGiven ? rotations[frame - first].angularDistance(was) : 0;
        // What looks like a flip into or out of a wild pose goes with that pose.
        const bool keepsFlip =
            std::max(change, std::exchange(changeBefore, change)) < 1 && isFlip(oldBefore, old, axes);
        const Vector3 near = frame == 0 || keepsFlip ? old : own[frame - 1];
        if (change > 1e-9) {
            const Quaternion &turn = rotations[frame - first];
            const Quaternion rings = axes.fromChannels(fromAngles(old, axes.order));
            const Quaternion wanted = isCarried[bone] ? rings * was.conjugate() * turn : turn * was.conjugate() * rings;
            Vector3 degrees = toAngles(axes.toChannels(wanted), axes.order, near);
            for (int axis = 0; axis < 3; ++axis) {
                if (!axes.has[axis] || std::abs(degrees[axis] - old[axis]) < 1e-9)
                    degrees[axis] = old[axis];
            }
            setAngles(bone, frame, degrees);
        } else if (isFlip(near, old, axes)) {
            own[frame] = unwrapped(old, near, axes);
        } else if (!isGiven) {
            return;
        }
        oldBefore = old;
    }
}

Fault Subject::turnFault(Kind kind, int bone, FrameRange frames, double degrees) const
{
    const double lever = std::max(levers[bone] / scale, 0.03);
    return {kind, bone, frames, degrees, Unit::Degrees, 1000 * lever * toRadians(degrees)};
}

Fault Subject::lengthFault(Kind kind, int bone, FrameRange frames, double metres) const
{
    // A tip has no name of its own.
    const int joint = skeleton[bone].isTip() ? skeleton[bone].parent : bone;
    return {kind, joint, frames, 1000 * metres, Unit::Millimetres, 1000 * metres / scale};
}

Vector3 unwrapped(const Vector3 &angles, const Vector3 &near, const RotationAxes &axes)
{
    Vector3 one = angles;
    Vector3 other = angles.array() + 180;
    const int middle = axes.order.axes[1];
    other[middle] = 180 - angles[middle];
    for (int axis = 0; axis < 3; ++axis) {
        one[axis] = nearestTurn(one[axis], near[axis]);
        other[axis] = nearestTurn(other[axis], near[axis]);
    }
    const bool hasAllRings = std::ranges::count(axes.has, true) == 3;
    return hasAllRings && (other - near).squaredNorm() < (one - near).squaredNorm() ? other : one;
}

bool isFlip(const Vector3 &from, const Vector3 &to, const RotationAxes &axes)
{
    const double jump = (to - from).norm();
    return jump > 120 && (unwrapped(to, from, axes) - from).norm() < 0.6 * jump;
}

} // namespace marey::animation::repair
