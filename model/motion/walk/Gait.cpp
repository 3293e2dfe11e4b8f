#include "model/motion/walk/Gait.h"

#include "model/motion/Smooth.h"

namespace marey::motion {

namespace {

/// Enough that straight lines between them do not show.
constexpr int sampleCount = 256;
/// Seconds either side over which a capture's noise is averaged. Pinned feet would pass it on to the knees.
constexpr double noiseTime = 0.03;
constexpr double leastKneeBend = kinematics::toRadians(13);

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

std::vector<LocalPose> phasesOf(const Loop &loop)
{
    const std::span<const LocalPose> frames = std::span(loop.inPlace.frames).first(loop.inPlace.frames.size() - 1);
    const int radius = std::min(sampleCount / 16, static_cast<int>(noiseTime / loop.duration() * sampleCount));
    std::vector<LocalPose> poses(sampleCount, frames[0]);
    std::vector<Eigen::Vector4d> turns(frames.size());
    std::vector<Vector3> offsets(frames.size());
    for (std::size_t point = 0; point < frames[0].turns.size(); ++point) {
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            const Quaternion &turn = frames[frame].turns[point];
            turns[frame] = (turn.dot(frames[0].turns[point]) < 0 ? -1 : 1) * turn.coeffs();
            offsets[frame] = frames[frame].offsets[point];
        }
        const std::vector<Eigen::Vector4d> phasedTurns = resampled(turns, radius);
        const std::vector<Vector3> phasedOffsets = resampled(offsets, radius);
        for (int sample = 0; sample < sampleCount; ++sample) {
            poses[sample].turns[point].coeffs() = phasedTurns[sample].normalized();
            poses[sample].offsets[point] = phasedOffsets[sample];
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

Gait::Gait(Rig rig, const Loop &loop)
    : m_rig(std::move(rig)), m_stride(loop.stride), m_mover(loop.mover), m_up(loop.toMover * Vector3::UnitY()), m_poses(phasesOf(loop))
{
    findTreads(loop);
    m_hips.reserve(sampleCount);
    for (LocalPose &pose : m_poses) {
        lower(pose, (m_treads[0].hover() + m_treads[1].hover()) / 2);
        m_hips.push_back(hipsOf(pose));
    }
    findStanding();
}

void Gait::findTreads(const Loop &loop)
{
    const PhasedPoses poses{m_rig, m_poses, worldPoses(m_rig.skeleton, {.frames = m_poses}), m_stride};
    m_legs = {Leg(m_rig, 0, poses.world), Leg(m_rig, 1, poses.world)};
    std::array falls{findFootfall(poses, m_legs[0]), findFootfall(poses, m_legs[1])};
    const auto middle = [](const Footfall &fall) { return (fall.on + fall.off) / 2.0; };
    if (const int laps = static_cast<int>(std::floor((middle(falls[1]) - middle(falls[0])) / sampleCount)); laps != 0)
        falls[1] = {falls[1].on - laps * sampleCount, falls[1].flat - laps * sampleCount, falls[1].off - laps * sampleCount};

    // In a walk some foot is always still: each is flat for a whole frame, even of a coarse export, before the other
    // leaves. Its heel comes down sooner, and if that is not enough the other stays longer.
    const bool walks = falls[0].off - falls[0].on + falls[1].off - falls[1].on > 0.85 * sampleCount;
    const double frame = std::max(1 / 30.0, 1 / loop.inPlace.fps) / loop.duration() * sampleCount;
    const int overlap = std::min(static_cast<int>(frame), sampleCount / 12);
    std::array<int, 2> settled{};
    for (int side = 0; side < 2; ++side) {
        const Footfall &landing = falls[side];
        Footfall &leaving = falls[1 - side];
        const int lap = side == 0 ? sampleCount : 0;
        const int latest = std::min(landing.flat, landing.on + sampleCount / 8);
        settled[side] = walks ? std::min(latest, std::max(leaving.off - lap - overlap / 2, landing.on + sampleCount / 14)) : latest;
        if (walks)
            leaving.off = std::clamp(settled[side] + lap + overlap / 2, leaving.off, leaving.on + sampleCount * 7 / 8);
    }

    const double origin = (middle(falls[0]) + middle(falls[1])) / 2 - sampleCount / 2.0;
    m_firstPhase = -origin / sampleCount;
    for (int side = 0; side < 2; ++side) {
        m_treads.emplace_back(poses, m_legs[side], falls[side], origin + midStance(side) * sampleCount, settled[side]);
        m_stances[side] = {(falls[side].on - origin) / sampleCount, (falls[side].off - origin) / sampleCount};
    }
}

/// The mean of its poses, drawn up on flat feet.
void Gait::findStanding()
{
    m_standing = m_poses[0];
    for (int sample = 1; sample < sampleCount; ++sample)
        m_standing.blend(m_poses[sample], 1.0 / (sample + 1));

    const auto targetOf = [&](int side) { return targetFrom({}, {}, m_treads[side].offset(), m_treads[side].foot().target({})); };
    const Hips hips = hipsOf(m_standing);
    lower(m_standing, std::max(dropToReach(hips[0], targetOf(0).ankle, reach(0)), dropToReach(hips[1], targetOf(1).ankle, reach(1))));
    WorldPose world(m_rig.skeleton, m_standing);
    for (int side = 0; side < 2; ++side) {
        m_treads[side].foot().setToes({}, m_standing);
        m_legs[side].solve(m_rig.skeleton, targetOf(side), 0, m_standing, world);
    }
    m_standingHips = hipsOf(m_standing);
}

Gait::Hips Gait::hipsOf(const LocalPose &pose) const
{
    const WorldPose world(m_rig.skeleton, pose);
    return {world.places[m_rig.body.legs[0].upper], world.places[m_rig.body.legs[1].upper]};
}

double Gait::reach(int side) const
{
    return m_legs[side].reach(leastKneeBend);
}

void Gait::pose(double phase, double vigour, LocalPose &pose) const
{
    const auto [sample, share] = sampleAt(phase - m_firstPhase);
    pose = m_poses[sample];
    pose.blend(m_poses[(sample + 1) % sampleCount], share);
    if (vigour < 1)
        pose.blend(m_standing, 1 - vigour);
}

Vector3 Gait::hip(int side, double phase, double vigour) const
{
    const auto [sample, share] = sampleAt(phase - m_firstPhase);
    const Vector3 walking = (1 - share) * m_hips[sample][side] + share * m_hips[(sample + 1) % sampleCount][side];
    return vigour * walking + (1 - vigour) * m_standingHips[side];
}

} // namespace marey::motion
