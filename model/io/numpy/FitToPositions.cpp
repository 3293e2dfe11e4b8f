#include "model/animation/Geometry.h"
#include "model/animation/Runs.h"
#include "model/animation/Smooth.h"
#include "model/io/numpy/Smpl.h"

namespace marey::io::numpy {

namespace {

using animation::Positions;
using kinematics::directionOr;
using kinematics::Quaternion;
using kinematics::toRadians;
using kinematics::Vector3;

/// Solves one joint at a time through the whole take, from the pelvis outwards. Each is aimed from where it has come to
/// lie, so that errors of length do not add up along a limb.
class PositionFitter
{
public:
    PositionFitter(const std::vector<Positions> &frames, double fps)
        : body{smplSkeleton(static_cast<int>(frames[0].size()))},
          m_frames(frames),
          m_fps(fps),
          m_children(body.joints.size()),
          m_places(body.joints.size()),
          m_turns(body.joints.size())
    {
        for (int joint = 1; joint < std::ssize(body.joints); ++joint) {
            auto &[name, parent, offset] = body.joints[joint];
            m_children[parent].push_back(joint);
            std::vector<double> lengths(frames.size());
            for (std::size_t frame = 0; frame < frames.size(); ++frame)
                lengths[frame] = (frames[frame][joint] - frames[frame][parent]).norm();
            offset = animation::quantile(std::move(lengths), 0.5) * offset.normalized();
        }
        for (int joint = 0; joint < std::ssize(body.joints); ++joint) {
            if (m_children[joint].size() > 1)
                fitFork(joint);
        }
        body.motion.fps = fps;
        body.motion.frameCount = count();
        body.motion.translations.resize(body.joints.size());
        body.motion.translations[0] = {count(), Vector3::Zero()};
        body.motion.rotations.assign(body.joints.size(), {count(), Quaternion::Identity()});
        for (int joint = 0; joint < std::ssize(body.joints); ++joint)
            solve(joint);
    }

    Body body;

private:
    int count() const { return static_cast<int>(m_frames.size()); }

    /// The pelvis and the chest each carry three joints, which tell their whole rotation, and their shape too.
    void fitFork(int joint)
    {
        std::vector<Vector3> sums(m_children[joint].size(), Vector3::Zero());
        for (const Positions &pose : m_frames) {
            // Its two sides give the way across, and the third joint the way up.
            const auto axesOf = [&](const auto &offsetOf) {
                const std::vector<int> &own = m_children[joint];
                const int left = own[joint == 0 ? 0 : 1];
                const Vector3 across = directionOr(offsetOf(left) - offsetOf(left + 1), Vector3::UnitX());
                const Vector3 up = offsetOf(own[joint == 0 ? 2 : 0]) -
                                   (joint == 0 ? Vector3((offsetOf(left) + offsetOf(left + 1)) / 2) : Vector3::Zero());
                const Vector3 ahead = directionOr(across.cross(up), across.unitOrthogonal());
                return Quaternion((kinematics::Matrix3() << across, ahead.cross(across), ahead).finished());
            };
            const Quaternion turn = (axesOf([&](int child) -> Vector3 { return pose[child] - pose[joint]; }) *
                                     axesOf([&](int child) { return body.joints[child].offset; }).conjugate())
                                        .normalized();
            m_turns[joint].push_back(turn);
            for (std::size_t at = 0; at < sums.size(); ++at)
                sums[at] += turn.conjugate() * Vector3(pose[m_children[joint][at]] - pose[joint]);
        }
        for (std::size_t at = 0; at < sums.size(); ++at)
            body.joints[m_children[joint][at]].offset = sums[at] / count();
    }

    /// The least turn from `start` that points the joint at its one child.
    Quaternion aimed(int joint, int frame, const Quaternion &start) const
    {
        const int child = m_children[joint][0];
        const Vector3 way = start * directionOr(body.joints[child].offset, Vector3::UnitY());
        return (animation::shortestArc(way, directionOr(m_frames[frame][child] - m_places[joint][frame], way)) * start)
            .normalized();
    }

    /// Twists a thigh or an upper arm about itself, so that the limb folds towards `bend` in its own axes.
    void twist(int joint, const Vector3 &bend)
    {
        const int middle = m_children[joint][0];
        const int end = m_children[middle][0];
        const Vector3 along = directionOr(body.joints[middle].offset, Vector3::UnitY());
        // The cosine and the sine of the twist, by how well it shows.
        std::vector<Eigen::Vector2d> seen(count());
        for (int frame = 0; frame < count(); ++frame) {
            const auto across = [&](int from, int to) {
                const Vector3 way = m_turns[joint][frame].conjugate() *
                                    directionOr(m_frames[frame][to] - m_frames[frame][from], Vector3::Zero());
                return Eigen::Vector2d(way.dot(bend - bend.dot(along) * along), way.dot(along.cross(bend)));
            };
            const Eigen::Vector2d fold = across(middle, end);
            // A limb that is bent a little the wrong way is only overstretched.
            const bool isLeg = bend.z() < 0;
            const double least = toRadians(fold.x() < 0 ? (isLeg ? 30 : 18) : 10);
            seen[frame] =
                animation::ease(fold.norm(), std::sin(least), std::sin(least + toRadians(20))) * fold.normalized();
            if (isLeg)
                seen[frame] -= 0.15 * across(end, m_children[end][0]);
        }
        const std::vector<Eigen::Vector2d> near = animation::blurred(seen, animation::framesIn(0.08, m_fps, count()));
        const std::vector<Eigen::Vector2d> far = animation::blurred(seen, animation::framesIn(0.6, m_fps, count()));
        for (int frame = 0; frame < count(); ++frame) {
            const Eigen::Vector2d sum = near[frame] + 0.2 * far[frame] + Eigen::Vector2d(0.03, 0);
            m_turns[joint][frame] *= animation::fromRotationVector(std::atan2(sum.y(), sum.x()) * along);
        }
    }

    void solve(int joint)
    {
        const auto &[name, parent, offset] = body.joints[joint];
        for (int frame = 0; frame < count(); ++frame)
            m_places[joint].push_back(joint == 0 ? m_frames[frame][0]
                                                 : Vector3(m_places[parent][frame] + m_turns[parent][frame] * offset));
        // The back shares the twist between the pelvis and the chest.
        constexpr int chest = 9;
        const double share = name == u"spine1" ? 1.0 / 3 : name == u"spine2" ? 0.5 : 0;
        for (int frame = 0; frame < count() && m_children[joint].size() < 2; ++frame) {
            const Quaternion start = m_turns[parent][frame].slerp(share, m_turns[chest][frame]);
            m_turns[joint].push_back(m_children[joint].empty() ? start : aimed(joint, frame, start));
        }
        if (name.endsWith(u"_hip") || name.endsWith(u"_shoulder"))
            twist(joint, Vector3(0, 0, name.endsWith(u"_hip") ? -1 : 1));
        for (int frame = 0; frame < count(); ++frame) {
            body.motion.rotations[joint].set(
                frame, joint == 0 ? m_turns[0][frame] : m_turns[parent][frame].conjugate() * m_turns[joint][frame]);
            if (joint == 0)
                body.motion.translations[0].set(frame, m_places[0][frame]);
        }
    }

    const std::vector<Positions> &m_frames;
    double m_fps;
    std::vector<std::vector<int>> m_children;
    /// By joint and frame, in the world.
    std::vector<Positions> m_places;
    std::vector<std::vector<Quaternion>> m_turns;
};

} // namespace

Body fitToPositions(const std::vector<Positions> &frames, double fps)
{
    return PositionFitter(frames, fps).body;
}

} // namespace marey::io::numpy
