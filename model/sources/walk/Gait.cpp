#include "model/sources/walk/Gait.h"

#include "model/animation/Smooth.h"

#include <numeric>

namespace marey::animation {

namespace {

/// Enough that straight lines between them do not show.
constexpr int sampleCount = 256;
/// Seconds either side over which a capture's noise is averaged. Pinned feet would pass it on to the knees.
constexpr double noiseTime = 0.03;
/// The share of a leg's length by which the body may get ahead or behind.
constexpr double widestSurge = 0.06;
/// The share of a frame for which both feet are still. For the rest of it one of them has hardly begun to move.
constexpr double overlapShare = 0.8;
/// Standing: how far its knees bend, and the share of a leg's length that its ankles are behind its hips.
constexpr double standingBend = kinematics::toRadians(8);
constexpr double standingLean = 0.03;

/// The Catmull-Rom spline through a closed run of values, less its noise.
template <typename T>
std::vector<T> resampled(const std::vector<T> &values, int radius)
{
    const int count = static_cast<int>(values.size());
    std::vector<T> samples(sampleCount);
    for (int sample = 0; sample < sampleCount; ++sample) {
        const double index = static_cast<double>(sample) * count / sampleCount;
        const int whole = static_cast<int>(index);
        const auto at = [&](int offset) -> const T & { return values[indexWithin(whole + offset, count, Ends::Wrap)]; };
        samples[sample] = hermite<T>(at(0), (at(1) - at(-1)) / 2, at(1), (at(2) - at(0)) / 2, index - whole);
    }
    return blurred(samples, radius, Ends::Wrap);
}

std::vector<Pose> phasesOf(const Loop &loop)
{
    const std::span<const Pose> frames = std::span(loop.inPlace).first(loop.inPlace.size() - 1);
    const int radius = std::min(sampleCount / 16, static_cast<int>(noiseTime / loop.duration() * sampleCount));
    std::vector<Pose> poses(sampleCount);
    // Scales and extras need no smoothing.
    for (int sample = 0; sample < sampleCount; ++sample) {
        const double index = static_cast<double>(sample * frames.size()) / sampleCount;
        poses[sample] = loop.inPlace[static_cast<std::size_t>(index)];
        poses[sample].blend(loop.inPlace[static_cast<std::size_t>(index) + 1], index - std::floor(index));
    }
    std::vector<Eigen::Vector4d> rotations(frames.size());
    std::vector<Vector3> translations(frames.size());
    for (std::size_t bone = 0; bone < frames[0].rotations.size(); ++bone) {
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            const Quaternion &turn = frames[frame].rotations[bone];
            rotations[frame] = (turn.dot(frames[0].rotations[bone]) < 0 ? -1 : 1) * turn.coeffs();
            translations[frame] = frames[frame].translations[bone];
        }
        const std::vector<Eigen::Vector4d> phasedTurns = resampled(rotations, radius);
        const std::vector<Vector3> phasedOffsets = resampled(translations, radius);
        for (int sample = 0; sample < sampleCount; ++sample) {
            poses[sample].rotations[bone].coeffs() = phasedTurns[sample].normalized();
            poses[sample].translations[bone] = phasedOffsets[sample];
        }
    }
    return poses;
}

/// The sample at or before a phase, and how far it is to the next.
std::pair<int, double> sampleAt(double phase)
{
    const double index = (phase - std::floor(phase)) * sampleCount;
    const int whole = static_cast<int>(index);
    return {whole % sampleCount, index - whole};
}

} // namespace

Gait::Gait(Skeleton skeleton, const Loop &loop)
    : m_skeleton(std::move(skeleton)),
      m_stride(loop.stride),
      m_duration(loop.duration()),
      m_fps(loop.fps),
      m_mover(loop.mover),
      m_up(loop.toMover * Vector3::UnitY()),
      m_poses(phasesOf(loop)),
      m_planter(m_skeleton, modelPoses(m_skeleton, m_poses))
{
    surge(loop);
    findFootfalls();
}

PhasedPoses Gait::phased(const std::vector<Pose> &poses) const
{
    return {m_skeleton, poses, modelPoses(m_skeleton, poses), m_stride, m_fps, m_duration};
}

Gait Gait::fitted(const Fitting &fitting) const
{
    Gait gait = *this;
    gait.fit(fitting);
    return gait;
}

void Gait::fit(const Fitting &fitting)
{
    const PhasedPoses captured = phased(m_poses);
    m_reaches = {m_planter.leg(0).reach(fitting.leastBend), m_planter.leg(1).reach(fitting.leastBend)};
    const std::array pinned{PinnedFoot(captured, m_planter, 0, m_falls[0], fitting),
                            PinnedFoot(captured, m_planter, 1, m_falls[1], fitting)};
    const double floor = (pinned[0].origin().y() + pinned[1].origin().y()) / 2;
    findDrops(captured, pinned, floor);

    std::vector<Pose> lowered = m_poses;
    m_hips.reserve(sampleCount);
    for (int sample = 0; sample < sampleCount; ++sample) {
        lower(m_poses[sample], floor);
        lower(lowered[sample], floor + m_drops[sample]);
        m_hips.push_back(hipsOf(lowered[sample]));
    }
    const PhasedPoses walked = phased(lowered);
    const double origin = (m_falls[0].middle() + m_falls[1].middle() - sampleCount) / 2;
    const auto phaseOf = [&](int sample) { return (sample - origin) / sampleCount; };
    m_firstPhase = phaseOf(0);
    for (int side = 0; side < 2; ++side) {
        m_footCycles.emplace_back(walked, pinned[side], origin + midStance(side) * sampleCount, fitting.recovery);
        m_stances[side] = {phaseOf(m_falls[side].on()), phaseOf(m_falls[side].off()), phaseOf(m_falls[side].still()),
                           -m_footCycles[side].offset().z() - standingLean * m_planter.leg(side).length};
    }
    findStanding();
}

/// Where the planted foot skids forwards, the body hangs back a little instead, which spares the legs most of it. A
/// walk that was keyed in place has such skids.
void Gait::surge(const Loop &loop)
{
    const PhasedPoses poses = phased(m_poses);

    const std::array falls = Footfall::ofBoth(poses, m_planter);
    Eigen::ArrayXd skids(sampleCount);
    for (int sample = 0; sample < sampleCount; ++sample) {
        const std::optional<double> left = falls[0].skid(sample);
        const std::optional<double> right = falls[1].skid(sample);
        skids[sample] = (left.value_or(0) + right.value_or(0)) / (left && right ? 2 : 1);
    }
    skids -= skids.mean();
    std::vector<double> lags(sampleCount);
    std::partial_sum(skids.begin(), skids.end(), lags.begin());
    lags = blurred(lags, sampleCount / 8, Ends::Wrap);

    const auto [least, most] = std::ranges::minmax(lags);
    const double share = std::min(1.0, 2 * widestSurge * m_planter.leg(0).length / (most - least + 1e-12));
    for (int sample = 0; sample < sampleCount; ++sample)
        loop.move(m_poses[sample], {0, 0, share * ((least + most) / 2 - lags[sample])});
}

void Gait::findFootfalls()
{
    const PhasedPoses poses = phased(m_poses);
    const auto [first, second] = Footfall::ofBoth(poses, m_planter);
    m_falls = {first, second};
    Footfall &left = m_falls[0];
    Footfall &right = m_falls[1];
    right.shift(-sampleCount * static_cast<int>(std::floor((right.middle() - left.middle()) / sampleCount)));

    // In a walk some foot is always still: each is so for most of a frame, even of a coarse export, before the other
    // leaves.
    if (left.off() - left.on() + right.off() - right.on() > 0.8 * sampleCount ||
        left.detected() + right.detected() >= sampleCount) {
        m_overlap = overlapShare * std::max(1 / 30.0, 1 / m_fps);
        const int overlap = std::min(static_cast<int>(m_overlap / m_duration * sampleCount), sampleCount / 12);
        left.handOver(right, 0, overlap);
        right.handOver(left, sampleCount, overlap);
    }
}

void Gait::findDrops(const PhasedPoses &poses, const std::array<PinnedFoot, 2> &pinned, double floor)
{
    m_drops.resize(sampleCount);
    for (int side = 0; side < 2; ++side) {
        for (int sample = pinned[side].fall().on(); sample <= pinned[side].fall().off(); ++sample) {
            double &drop = m_drops[poses.index(sample)];
            drop = std::max(drop, Planter::drop(poses.place(sample, m_planter.leg(side).joints.upper),
                                                pinned[side].target(sample, floor).ankle, reach(side, 1)));
        }
    }
    m_drops = envelope(m_drops, sampleCount / 7, Ends::Wrap);
}

/// The mean of its poses, drawn up on flat feet.
void Gait::findStanding()
{
    m_standingReaches = {m_planter.leg(0).reach(standingBend), m_planter.leg(1).reach(standingBend)};
    m_standing = m_poses[0];
    for (int sample = 1; sample < sampleCount; ++sample)
        m_standing.blend(m_poses[sample], 1.0 / (sample + 1));

    const auto targetOf = [&](int side) {
        return targetFrom({}, {{0, 0, m_stances[side].standing}}, m_footCycles[side].offset(),
                          m_footCycles[side].foot().target({}));
    };
    const Hips hips = hipsOf(m_standing);
    lower(m_standing, std::max(Planter::drop(hips[0], targetOf(0).ankle, reach(0, 0)),
                               Planter::drop(hips[1], targetOf(1).ankle, reach(1, 0))));
    ModelPose model(m_skeleton, m_standing);
    for (int side = 0; side < 2; ++side) {
        m_footCycles[side].foot().setToes({}, m_standing);
        m_planter.plant(m_skeleton, side, targetOf(side), m_standing, model);
    }
    m_standingHips = hipsOf(m_standing);
}

Gait::Hips Gait::hipsOf(const Pose &pose) const
{
    const ModelPose model(m_skeleton, pose);
    return {model.positions[m_skeleton.humanoid.legs[0].upper], model.positions[m_skeleton.humanoid.legs[1].upper]};
}

void Gait::pose(double phase, double strideWeight, Pose &pose) const
{
    const auto [sample, share] = sampleAt(phase - m_firstPhase);
    pose = m_poses[sample];
    pose.blend(m_poses[(sample + 1) % sampleCount], share);
    if (strideWeight < 1)
        pose.blend(m_standing, 1 - strideWeight);
}

double Gait::drop(double phase, double strideWeight) const
{
    const auto [sample, share] = sampleAt(phase - m_firstPhase);
    return strideWeight * std::lerp(m_drops[sample], m_drops[(sample + 1) % sampleCount], share);
}

Vector3 Gait::hip(int side, double phase, double strideWeight) const
{
    const auto [sample, share] = sampleAt(phase - m_firstPhase);
    const Vector3 walking = (1 - share) * m_hips[sample][side] + share * m_hips[(sample + 1) % sampleCount][side];
    return strideWeight * walking + (1 - strideWeight) * m_standingHips[side];
}

} // namespace marey::animation
