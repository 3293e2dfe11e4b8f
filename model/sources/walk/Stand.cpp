#include "model/sources/walk/Stand.h"

namespace marey::animation {

namespace {

/// Radians that the knees are bent at the least.
constexpr double standingBend = kinematics::toRadians(8);
/// In legs' lengths: how far the ankles are behind the hips, how far to the side at the least and at the most, and how
/// far the weight shifts.
constexpr double standingLean = 0.03;
constexpr Interval halfStances{0.09, 0.25};
constexpr double weightShift = 0.018;
/// Radians that the chest rises by, and the seconds of a breath.
constexpr double breathDepth = kinematics::toRadians(0.9);
constexpr double breathTime = 4.1;

} // namespace

Stir::Stir(double time)
{
    // The periods have no common multiple that anyone would wait for.
    const auto wave = [time](double period) { return std::sin(2 * std::numbers::pi * time / period); };
    shift = {weightShift * std::tanh(1.6 * wave(9.3) + 0.5 * wave(3.7)), 0, 0.004 * wave(5.9)};
    lean = {breathDepth * wave(breathTime), 0, 1.2 * shift.x()};
}

Stand::Stand(const Gait &gait, const Loop *idle) : m_gait(gait)
{
    if (idle)
        takeIdle(*idle);
    else
        takeMeanPose();

    const Skeleton &skeleton = gait.skeleton();
    const std::vector<ModelPose> models = modelPoses(skeleton, m_poses);
    const auto count = static_cast<double>(models.size());
    double drop = -std::numeric_limits<double>::infinity();
    for (int side = 0; side < 2; ++side) {
        const Leg &leg = gait.planter().leg(side);
        for (const ModelPose &model : models) {
            m_haunches.hips.col(side) += model.positions[leg.joints.upper] / count;
            m_haunches.lengths[side] +=
                (model.positions[leg.joints.end] - model.positions[leg.joints.upper]).norm() / count;
        }
        const double longest = gait.planter().bones(side, models[0]).reach() * std::cos(standingBend / 2);
        m_haunches.lengths[side] = idle ? std::min(m_haunches.lengths[side], longest) : longest;
        drop = std::max(drop, Planter::drop(m_haunches.hips.col(side), ankleOf(side), m_haunches.lengths[side]));
    }
    m_haunches.hips.row(1).array() -= drop;
    for (Pose &pose : m_poses)
        gait.move(pose, {0, -drop, 0});
    if (const int spine = skeleton.humanoid.spine; spine != noBone && skeleton[spine].parent != noBone)
        m_toBack = models[0].rotations[skeleton[spine].parent].conjugate();
}

void Stand::takeIdle(const Loop &idle)
{
    m_poses = idle.inPlace;
    m_fps = idle.fps;
    const ModelPose model(m_gait.skeleton(), m_poses[m_poses.size() / 2]);
    for (int side = 0; side < 2; ++side) {
        const Leg &leg = m_gait.planter().leg(side);
        const double outwards = side == 0 ? leg.length : -leg.length;
        const Vector3 &ankle = model.positions[leg.joints.end];
        m_places[side] = {outwards * std::clamp(ankle.x() / outwards, halfStances.min, halfStances.max), 0,
                          std::clamp(ankle.z(), -0.1 * leg.length, 0.1 * leg.length)};
    }
}

void Stand::takeMeanPose()
{
    constexpr int count = 64;
    Pose &mean = m_poses.emplace_back();
    Pose other;
    m_gait.pose(0, mean);
    for (int at = 1; at < count; ++at) {
        m_gait.pose(static_cast<double>(at) / count, other);
        mean.blend(other, 1.0 / (at + 1));
    }
    for (int side = 0; side < 2; ++side) {
        const double length = m_gait.planter().leg(side).length;
        const double outwards = side == 0 ? length : -length;
        m_places[side] = {
            outwards * std::clamp(m_gait.footCycle(side).offset().x() / outwards, halfStances.min, halfStances.max), 0,
            -standingLean * length};
    }
}

void Stand::pose(double time, Pose &pose) const
{
    if (m_poses.size() > 1) {
        const auto steps = static_cast<double>(m_poses.size() - 1);
        const double index = time * m_fps - steps * std::floor(time * m_fps / steps);
        const std::size_t before = std::min(static_cast<std::size_t>(index), m_poses.size() - 2);
        pose = m_poses[before];
        pose.blend(m_poses[before + 1], index - static_cast<double>(before));
        return;
    }
    const Stir stir(time);
    pose = m_poses[0];
    m_gait.move(pose, m_gait.planter().leg(0).length * stir.shift);
    bend(pose, stir.lean);
}

void Stand::bend(Pose &pose, const Vector3 &turn) const
{
    if (const int spine = m_gait.skeleton().humanoid.spine; spine != noBone)
        pose.rotations[spine] = fromRotationVector(m_toBack * turn) * pose.rotations[spine];
}

} // namespace marey::animation
