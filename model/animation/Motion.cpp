#include "model/animation/Motion.h"

#include <algorithm>

namespace marey::animation {

namespace {

/// Calls `visit` with each part of the motion and the same part of the pose, apart from the angles.
template <typename M, typename P, typename Visit>
void forEachPart(M &motion, P &pose, const Visit &visit)
{
    visit(motion.translations, pose.translations);
    visit(motion.rotations, pose.rotations);
    visit(motion.scales, pose.scales);
    visit(motion.extras, pose.extras);
}

} // namespace

Motion::Motion(double rate, int frames, const Pose &pose) : fps(rate), frameCount(frames)
{
    const auto fill = [&](auto &all, const auto &values) {
        all.reserve(values.size());
        for (const auto &value : values)
            all.emplace_back(frames, value);
    };
    forEachPart(*this, pose, fill);
    fill(angles, pose.angles);
}

Motion::Motion(double rate, std::span<const Pose> poses) : Motion(rate, static_cast<int>(poses.size()), poses[0])
{
    for (int frame = 1; frame < frameCount; ++frame)
        setPose(frame, poses[frame]);
}

void Motion::read(int frame, Pose &pose) const
{
    forEachPart(*this, pose, [&](const auto &all, auto &values) {
        values.resize(all.size());
        for (std::size_t at = 0; at < all.size(); ++at)
            values[at] = all[at][frame];
    });
}

Pose Motion::pose(int frame) const
{
    Pose made;
    read(frame, made);
    return made;
}

void Motion::setPose(int frame, const Pose &pose)
{
    const auto set = [&](auto &all, const auto &values) {
        for (std::size_t at = 0; at < values.size(); ++at)
            all[at].set(frame, values[at]);
    };
    forEachPart(*this, pose, set);
    set(angles, pose.angles);
}

void Motion::crop(int first, int count)
{
    frameCount = count;
    const auto cropAll = [&](auto &...parts) {
        (std::ranges::for_each(parts, [&](auto &series) { series.crop(first, count); }), ...);
    };
    cropAll(translations, rotations, scales, extras, angles);
}

int moverOf(const Skeleton &skeleton, const Motion &motion)
{
    int bone = skeleton.humanoid.hips;
    const auto moves = [&](const Vector3 &translation) {
        return (translation - motion.translations[bone][0]).norm() > 1e-3;
    };
    while (skeleton.jointAbove(bone) != noBone && std::ranges::none_of(motion.translations[bone].stored(), moves))
        bone = skeleton.jointAbove(bone);
    return bone;
}

} // namespace marey::animation
