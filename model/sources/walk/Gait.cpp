#include "model/sources/walk/Gait.h"

#include "model/animation/Smooth.h"
#include "model/sources/walk/Pelvis.h"
#include "model/sources/walk/Strides.h"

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
      m_way(loop.way),
      m_duration(loop.duration()),
      m_fps(loop.fps),
      m_mover(loop.mover),
      m_toMover(loop.toMover),
      m_poses(phasesOf(loop)),
      m_planter(m_skeleton, modelPoses(m_skeleton, m_poses))
{
    surge();
    findFootfalls();
}

PhasedPoses Gait::phased(const std::vector<Pose> &poses) const
{
    return {m_skeleton, poses, modelPoses(m_skeleton, poses), m_stride, m_way, m_fps, m_duration};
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
    const std::array pinned{PinnedFoot(captured, m_planter, 0, m_falls[0], fitting),
                            PinnedFoot(captured, m_planter, 1, m_falls[1], fitting)};
    const double floor = (pinned[0].origin().y() + pinned[1].origin().y()) / 2;
    const std::vector<double> drops = dropsFor(captured, pinned, floor, fitting.stretch);
    for (int sample = 0; sample < sampleCount; ++sample)
        move(m_poses[sample], {0, -floor - drops[sample], 0});

    const PhasedPoses walked = phased(m_poses);
    const double origin = (m_falls[0].middle() + m_falls[1].middle() - sampleCount) / 2;
    const auto phaseOf = [&](int sample) { return (sample - origin) / sampleCount; };
    m_firstPhase = phaseOf(0);
    for (int side = 0; side < 2; ++side) {
        m_footCycles.emplace_back(walked, pinned[side], origin + midStance(side) * sampleCount, fitting.recovery);
        m_stances[side] = {phaseOf(m_falls[side].on()), phaseOf(m_falls[side].off()), phaseOf(m_falls[side].still()),
                           m_overlap};
    }
    findHaunches(walked, pinned);
}

/// Where the planted foot skids forwards, the body hangs back a little instead, which spares the legs most of it. A
/// walk that was keyed in place has such skids.
void Gait::surge()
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
        move(m_poses[sample], m_way * share * ((least + most) / 2 - lags[sample]));
}

void Gait::findFootfalls()
{
    const PhasedPoses poses = phased(m_poses);
    const auto [first, second] = Footfall::ofBoth(poses, m_planter);
    m_falls = {first, second};
    Footfall &left = m_falls[0];
    Footfall &right = m_falls[1];
    right.shift(-sampleCount * static_cast<int>(std::floor((right.middle() - left.middle()) / sampleCount)));

    // A walker vaults over each foot, and a runner sinks onto it, even one who hardly leaves the ground.
    const auto heightAt = [&](double sample) {
        return poses.place(static_cast<int>(sample), m_skeleton.humanoid.hips).y();
    };
    double vault = 0;
    for (const Footfall &fall : m_falls)
        vault += heightAt(fall.middle()) - heightAt(fall.middle() + sampleCount / 4.0);
    const Interval change = runningSpeeds(m_planter.leg(0).length);
    const double leastDuty = std::lerp(0.8, 0.88, ease(speed(), change.min, change.max));
    const bool isDown = left.off() - left.on() + right.off() - right.on() > leastDuty * sampleCount ||
                        (left.detected() + right.detected() >= sampleCount && speed() < change.max);
    m_isRun = (!isDown && speed() > 0.6 * change.min) || (vault < 0 && speed() > change.min);

    // In a walk some foot is always still: each is so for most of a frame, even of a coarse export, before the other
    // leaves.
    if (!m_isRun) {
        m_overlap = overlapShare * std::max(1 / 30.0, 1 / m_fps);
        const int overlap = std::min(static_cast<int>(m_overlap / m_duration * sampleCount), sampleCount / 12);
        left.handOver(right, 0, overlap);
        right.handOver(left, sampleCount, overlap);
    }
}

/// The pelvis takes the height at which the knees keep their captured bends.
std::vector<double> Gait::dropsFor(const PhasedPoses &poses, const std::array<PinnedFoot, 2> &pinned, double floor,
                                   double stretch) const
{
    std::vector<Bearing> bearings(sampleCount);
    for (int side = 0; side < 2; ++side) {
        const Leg &leg = m_planter.leg(side);
        const Footfall &fall = pinned[side].fall();
        for (int sample = fall.on(); sample <= fall.off(); ++sample) {
            const double length = pinned[side].length(poses, sample);
            const double straight = m_planter.bones(side, poses.model[poses.index(sample)]).reach();
            bearings[poses.index(sample)].add(leg, poses.place(sample, leg.joints.upper),
                                              pinned[side].target(sample, floor).ankle, length,
                                              std::lerp(length, straight, stretch), 1);
        }
    }
    return pelvisDrops(bearings, sampleCount / 8, Ends::Wrap);
}

void Gait::findHaunches(const PhasedPoses &poses, const std::array<PinnedFoot, 2> &pinned)
{
    m_haunches.resize(sampleCount);
    for (int side = 0; side < 2; ++side) {
        const int hip = m_planter.leg(side).joints.upper;
        const int on = pinned[side].fall().on();
        const int off = pinned[side].fall().off();
        const auto stretchAt = [&](int sample) {
            return (poses.place(sample, hip) - pinned[side].target(sample, 0).ankle).norm() -
                   pinned[side].length(poses, sample);
        };
        for (int sample = on; sample < on + sampleCount; ++sample) {
            Haunches &own = m_haunches[poses.index(sample)];
            own.hips.col(side) = poses.model[poses.index(sample)].positions[hip];
            const double swung = static_cast<double>(sample - off) / (on + sampleCount - off);
            own.lengths[side] =
                pinned[side].length(poses, sample) +
                (sample <= off ? stretchAt(sample)
                               : ease(swung, 0.3, 0) * stretchAt(off) + ease(swung, 0.7, 1) * stretchAt(on));
        }
    }
}

void Gait::pose(double phase, Pose &pose) const
{
    const auto [sample, share] = sampleAt(phase - m_firstPhase);
    pose = m_poses[sample];
    pose.blend(m_poses[(sample + 1) % sampleCount], share);
}

Haunches Gait::haunches(double phase) const
{
    const auto [sample, share] = sampleAt(phase - m_firstPhase);
    Haunches made;
    made.add(m_haunches[sample], 1 - share);
    made.add(m_haunches[(sample + 1) % sampleCount], share);
    return made;
}

} // namespace marey::animation
