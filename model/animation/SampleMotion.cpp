#include "model/animation/SampleMotion.h"

#include "model/base/SampleLimits.h"

namespace marey::animation {

Result<Motion> sampleMotion(const PoseSource &source, const SampleTimes &times, Progress &progress, double share)
{
    const Skeleton &skeleton = source.skeleton();
    const int count = times.frames.count();
    if (std::ranges::count_if(skeleton.bones, &Bone::isJoint) * count > maxPoses)
        return Diagnostic{tooMany(maxPoses, "poses (joints times frames); take the motion in parts, with --frames")};

    Motion motion;
    Pose pose;
    ModelPose scratch;
    for (int at = 0; at < count; ++at) {
        if (!progress.report(share * at / count))
            return cancelled();
        source.pose(times.timeOf(times.frames.first + at), {}, pose, scratch);
        for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
            // Metres. Beyond it, squares of distances no longer fit in the floats of other programs.
            constexpr double furthest = 1e20;
            if (pose.translations[bone].squaredNorm() < furthest * furthest &&
                std::isfinite(pose.rotations[bone].w()) &&
                (pose.scales.empty() || pose.scales[bone].squaredNorm() < furthest * furthest))
                continue;
            return Diagnostic{.cause = QString("its pose at frame %1 is out of range").arg(times.frames.first + at),
                              .place = skeleton[skeleton[bone].isTip() ? skeleton[bone].parent : bone].name};
        }
        if (at == 0)
            motion = Motion(times.fps, count, pose);
        else
            motion.setPose(at, pose);
    }
    return motion;
}

} // namespace marey::animation
