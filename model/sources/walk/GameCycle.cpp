#include "model/sources/walk/GameCycle.h"

#include "model/animation/Lap.h"
#include "model/contacts/RootMotion.h"
#include "model/contacts/Stances.h"

namespace marey::animation {

GameCycle::GameCycle(const Skeleton &skeleton, Loop loop, double facing)
    : m_skeleton(skeleton), m_loop(std::move(loop)), m_rest(skeleton, skeleton.rest)
{
    // A walk that bends less in a cycle only wanders.
    if (std::abs(m_loop.bend) < kinematics::toRadians(m_loop.stride > 0 ? 15 : 10))
        m_loop.bend = 0;
    const std::vector<ModelPose> models = modelPoses(skeleton, m_loop.inPlace);
    Vector3 forward = Vector3::Zero();
    for (const ModelPose &model : std::span(models).subspan(1))
        forward += forwardOf(skeleton.humanoid, model.positions);
    const Quaternion turn = yaw(facing - squaredUp(headingOf(forward), m_loop.stride > 0 ? gaitSlack : 0));
    const int mover = m_loop.mover;
    for (std::size_t frame = 0; frame < models.size(); ++frame)
        setInModel(skeleton, m_rest, mover, turn * models[frame].positions[mover],
                   turn * models[frame].rotations[mover], m_loop.inPlace[frame]);
    m_travel = turn * Vector3(0, m_loop.rise, m_loop.stride);
    startAtLeftStrike();
}

Motion GameCycle::travelling() const
{
    std::vector<Pose> poses = m_loop.inPlace;
    const int mover = m_loop.mover;
    const auto steps = static_cast<double>(poses.size() - 1);
    Vector3 place = Vector3::Zero();
    Vector3 before = Vector3::Zero();
    for (int frame = 0; frame < std::ssize(poses); ++frame) {
        const ModelPose model(m_skeleton, poses[frame]);
        const Vector3 straight = model.positions[mover] + frame / steps * m_travel;
        place +=
            yaw(m_loop.bend * std::max(frame - 0.5, 0.0) / steps) * Vector3(straight - std::exchange(before, straight));
        setInModel(m_skeleton, m_rest, mover, place, yaw(m_loop.bend * frame / steps) * model.rotations[mover],
                   poses[frame]);
    }
    return {m_loop.fps, poses};
}

void GameCycle::startAtLeftStrike()
{
    const Motion once = travelling();
    const std::optional<Lap> lap = lapOf(m_skeleton, once);
    if (!lap)
        return;
    const Repeated repeated(m_skeleton, once, *lap);
    const int steps = once.frameCount - 1;
    // Each foot's longest stance, of those that begin in the cycle.
    std::array<std::optional<FrameRange>, 2> longest;
    for (const auto &[side, frames] : detectStances(BodyTracks(m_skeleton, repeated.motion))) {
        if (frames.first >= repeated.cycle.first && frames.first < repeated.cycle.last &&
            frames.count() > longest[side].value_or(FrameRange{1, 0}).count())
            longest[side] = frames;
    }
    if (!longest[0] || !longest[1] ||
        std::abs(std::remainder(longest[0]->first - longest[1]->first, steps)) < 0.15 * steps)
        return;
    std::vector<Pose> &poses = m_loop.inPlace;
    std::rotate(poses.begin(), poses.begin() + (longest[0]->first - repeated.cycle.first), poses.end() - 1);
    poses.back() = poses.front();
}

} // namespace marey::animation
