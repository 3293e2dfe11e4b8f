#include "model/animation/Lap.h"

#include "model/animation/Runs.h"

namespace marey::animation {

Lap Lap::at(double share) const
{
    const double chord = std::abs(turn) < 1e-9 ? share : std::sin(share * turn / 2) / std::sin(turn / 2);
    return {share * turn,
            chord * (yaw((share - 1) * turn / 2) * onGround(shift)) + share * shift.y() * Vector3::UnitY()};
}

void Lap::carry(const Skeleton &skeleton, Pose &pose) const
{
    const Quaternion back = skeleton.upright.conjugate();
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        if (skeleton[bone].parent != noBone)
            continue;
        pose.translations[bone] = back * (*this * (skeleton.upright * pose.translations[bone]));
        pose.rotations[bone] = back * yaw(turn) * skeleton.upright * pose.rotations[bone];
    }
}

std::optional<Lap> lapOf(const Skeleton &skeleton, const Motion &motion)
{
    constexpr double longestCycle = 30;
    // A share of the body's size. Keyed loops close this well, and no two captured poses do.
    constexpr double seam = 0.002;
    if (motion.frameCount < 3 || motion.frameCount > longestCycle * motion.fps)
        return std::nullopt;
    const ModelPose first(skeleton, motion.pose(0));
    const ModelPose last(skeleton, motion.pose(motion.frameCount - 1));
    HumanoidMap body = skeleton.humanoid;
    const Quaternion turned = last.rotations[body.hips] * first.rotations[body.hips].conjugate();
    Lap lap{wrapped(2 * std::atan2(turned.y(), turned.w()))};
    lap.shift = last.positions[body.hips] - lap * first.positions[body.hips];
    Positions parts;
    double gap = 0;
    for (const NamedPart &part : partsOf(body)) {
        if (*part.bone != noBone)
            gap = std::max(gap,
                           (lap * parts.emplace_back(first.positions[*part.bone]) - last.positions[*part.bone]).norm());
    }
    return gap < seam * extentOf(parts) ? std::optional(lap) : std::nullopt;
}

Repeated::Repeated(const Skeleton &skeleton, const Motion &once, const Lap &lap)
{
    // Seconds either side: more than any filter of contacts reaches.
    constexpr double margin = 1.5;
    const int steps = once.frameCount - 1;
    const int laps = std::min(static_cast<int>(std::ceil(margin * once.fps / steps)), 100);
    cycle = {laps * steps, (laps + 1) * steps};
    Pose pose = once.pose(0);
    motion = Motion(once.fps, (2 * laps + 1) * steps + 1, pose);
    for (int frame = 0; frame < motion.frameCount; ++frame) {
        const int number = frame / steps;
        once.read(frame % steps, pose);
        lap.at(number - laps).carry(skeleton, pose);
        motion.setPose(frame, pose);
    }
}

void closeLap(const Skeleton &skeleton, const Lap &lap, Motion &motion)
{
    const int last = motion.frameCount - 1;
    const Pose end = motion.pose(last);
    Pose wanted = motion.pose(0);
    lap.carry(skeleton, wanted);
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        const Vector3 turn = toRotationVector(end.rotations[bone].conjugate() * wanted.rotations[bone]);
        const Vector3 shift = wanted.translations[bone] - end.translations[bone];
        for (int frame = 1; frame <= last && !(turn.isZero(1e-12) && shift.isZero(1e-12)); ++frame) {
            motion.rotations[bone].set(frame, motion.rotations[bone][frame] * fromRotationVector(turn * frame / last));
            motion.translations[bone].set(frame, motion.translations[bone][frame] + shift * frame / last);
        }
    }
}

} // namespace marey::animation
