#include "model/sources/walk/GameCycle.h"

#include "model/animation/Lap.h"
#include "model/contacts/RootMotion.h"

namespace marey::animation {

GameCycle::GameCycle(const Skeleton &skeleton, Loop loop, double facing, std::span<const Stance> captured)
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
    startAtLeftStrike(captured);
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

std::array<FrameMask, 2> GameCycle::detected() const
{
    const Motion once = travelling();
    const int steps = once.frameCount - 1;
    std::array planted{FrameMask(steps), FrameMask(steps)};
    if (const std::optional<Lap> lap = lapOf(m_skeleton, once)) {
        const Repeated repeated(m_skeleton, once, *lap);
        const int first = repeated.cycle.first;
        for (const auto &[side, frames] : detectStances(BodyTracks(m_skeleton, repeated.motion))) {
            if (overlap(frames, {first, first + steps - 1}))
                planted[side].set(widened({frames.first - first, frames.last - first}, 0, {0, steps - 1}));
        }
    }
    return planted;
}

void GameCycle::startAtLeftStrike(std::span<const Stance> captured)
{
    std::vector<Pose> &poses = m_loop.inPlace;
    const int steps = static_cast<int>(poses.size()) - 1;
    std::array<FrameMask, 2> planted = detected();
    const std::array isLost{planted[0].runs().empty(), planted[1].runs().empty()};
    bool isRestored = false;
    for (const auto &[side, frames] : captured) {
        if (isLost[side] && overlap(frames, {0, steps - 1})) {
            planted[side].set(widened(frames, 0, {0, steps - 1}));
            isRestored = true;
        }
    }
    // Where each foot's longest stance begins, which may be before the seam.
    std::array<std::optional<int>, 2> strikes;
    for (int side = 0; side < 2; ++side) {
        int longest = 0;
        for (const FrameRange run :
             runsOf({0, 2 * steps - 1}, [&](int frame) { return planted[side][frame % steps]; })) {
            if (run.first > 0 && run.first <= steps && run.count() > longest) {
                strikes[side] = run.first % steps;
                longest = run.count();
            }
        }
    }
    const bool isGait =
        strikes[0] && strikes[1] && std::abs(std::remainder(*strikes[0] - *strikes[1], steps)) >= 0.15 * steps;
    const int start = isGait ? *strikes[0] : 0;
    std::rotate(poses.begin(), poses.begin() + start, poses.end() - 1);
    poses.back() = poses.front();
    std::vector<Contact> contacts;
    for (int side = 0; side < 2 && isRestored; ++side) {
        for (const FrameRange run :
             runsOf({0, steps}, [&](int frame) { return planted[side][(frame + start) % steps]; }))
            contacts.push_back({side, run.first / m_loop.fps, run.last / m_loop.fps});
    }
    if (isRestored)
        m_contacts = tidied(std::move(contacts));
}

} // namespace marey::animation
