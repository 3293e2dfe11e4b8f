#include "model/motion/repair/Subject.h"

#include <algorithm>

namespace marey::motion::repair {

using namespace kinematics;

void Subject::measure()
{
    const LocalPose &pose = take.frames[frameCount() / 2];
    levers.assign(rig.skeleton.size(), 0);
    for (int point = static_cast<int>(levers.size()) - 1; point >= 0; --point) {
        if (const int parent = rig.skeleton[point].parent; parent != noPoint)
            levers[parent] = std::max(levers[parent], levers[point] + pose.offsets[point].norm());
    }
    const Pose places = WorldPose(rig.skeleton, pose).places;
    const auto &legs = rig.body.legs;
    scale = rig.body.hasLegs() ? (legs[0].length(places) + legs[1].length(places)) / 2 / 0.85 : levers[0];
    if (!(scale > 1e-9))
        scale = 1;
}

int Subject::framesIn(double seconds) const
{
    return static_cast<int>(std::clamp<double>(std::round(seconds * take.fps), 1, std::max(frameCount(), 1)));
}

// A root's turn also holds whatever carries it, and another joint's its hinge, so only changes are passed between turns
// and angles: on the inner side for a root, and on the outer side otherwise.
void Subject::setAngles(int point, int frame, const Vector3 &degrees)
{
    const Freedom &freedom = rig.freedoms[point];
    const Quaternion undo = freedom.toTurn(fromAngles(angles[point][frame], freedom.order)).conjugate();
    const Quaternion now = freedom.toTurn(fromAngles(degrees, freedom.order));
    Quaternion &turn = take.frames[frame].turns[point];
    turn = (rig.skeleton[point].parent == noPoint ? turn * undo * now : now * undo * turn).normalized();
    angles[point][frame] = degrees;
}

void Subject::setTurns(int point, int first, std::span<const Quaternion> turns)
{
    const Freedom &freedom = rig.freedoms[point];
    std::vector<Vector3> &own = angles[point];
    Vector3 oldBefore = own[std::max(first - 1, 0)];
    double changeBefore = 0;
    for (int frame = first; frame < frameCount(); ++frame) {
        const Vector3 old = own[frame];

        const Quaternion was = take.frames[frame].turns[point];
        const bool isGiven = frame - first < std::ssize(turns);
        const double change = isGiven ? turns[frame - first].angularDistance(was) : 0;
        // What looks like a flip into or out of a wild pose goes with that pose.
        const bool keepsFlip =
            std::max(change, std::exchange(changeBefore, change)) < 1 && isFlip(oldBefore, old, freedom);
        const Vector3 near = frame == 0 || keepsFlip ? old : own[frame - 1];
        if (change > 1e-9) {
            const Quaternion &turn = turns[frame - first];
            const Quaternion rings = freedom.toTurn(fromAngles(old, freedom.order));
            const Quaternion wanted =
                rig.skeleton[point].parent == noPoint ? rings * was.conjugate() * turn : turn * was.conjugate() * rings;
            Vector3 degrees = toAngles(freedom.toRotation(wanted), freedom.order, near);
            for (int axis = 0; axis < 3; ++axis) {
                if (!freedom.axes[axis] || std::abs(degrees[axis] - old[axis]) < 1e-9)
                    degrees[axis] = old[axis];
            }
            setAngles(point, frame, degrees);
        } else if (isFlip(near, old, freedom)) {
            own[frame] = unwrapped(old, near, freedom);
        } else if (!isGiven) {
            return;
        }
        oldBefore = old;
    }
}

Fault Subject::turnFault(Kind kind, int point, FrameRange frames, double degrees) const
{
    const double lever = std::max(levers[point] / scale, 0.03);
    return {kind, point, frames, degrees, Unit::Degrees, 1000 * lever * toRadians(degrees)};
}

Vector3 unwrapped(const Vector3 &angles, const Vector3 &near, const Freedom &freedom)
{
    Vector3 one = angles;
    Vector3 other = angles.array() + 180;
    const int middle = freedom.order.axes[1];
    other[middle] = 180 - angles[middle];
    for (int axis = 0; axis < 3; ++axis) {
        one[axis] = nearestTurn(one[axis], near[axis]);
        other[axis] = nearestTurn(other[axis], near[axis]);
    }
    const bool hasAllRings = std::ranges::count(freedom.axes, true) == 3;
    return hasAllRings && (other - near).squaredNorm() < (one - near).squaredNorm() ? other : one;
}

bool isFlip(const Vector3 &from, const Vector3 &to, const Freedom &freedom)
{
    const double jump = (to - from).norm();
    return jump > 120 && (unwrapped(to, from, freedom) - from).norm() < 0.6 * jump;
}

} // namespace marey::motion::repair
