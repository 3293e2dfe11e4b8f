#include "model/sources/walk/FootCycle.h"

#include "model/animation/Smooth.h"

namespace marey::animation {

namespace {

/// The share of a leg's length by which a swinging foot clears the floor.
constexpr double clearanceShare = 0.018;

/// The sample before a share of the way along, and how far it is from there to the next.
std::pair<std::size_t, double> between(std::size_t count, double share)
{
    const double index = share * static_cast<double>(count - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(index), count - 2);
    return {before, index - static_cast<double>(before)};
}

/// The rotation vectors of a thigh and of a knee, side by side, that take a captured leg to a pinned foot.
using Correction = Eigen::Matrix<double, 3, 2>;

Correction correctionAt(const PhasedPoses &poses, const PinnedFoot &pinned, int sample)
{
    const Pose &captured = poses.local[poses.index(sample)];
    const Pose solved = pinned.pinnedPose(poses, sample);
    const auto change = [&](int bone) {
        return toRotationVector(captured.rotations[bone].conjugate() * solved.rotations[bone]);
    };
    return (Correction() << change(pinned.leg().joints.upper), change(pinned.leg().joints.middle)).finished();
}

} // namespace

PinnedFoot::PinnedFoot(const PhasedPoses &poses, const Planter &planter, int side, const Footfall &fall,
                       const Fitting &fitting)
    : m_planter(planter), m_side(side), m_fall(fall), m_slack(fitting.slack), m_pitches(poses.count() + 1)
{
    for (int at = 0; at <= poses.count(); ++at)
        m_pitches[at] = fall.pitch(fall.on() + at);
    // Going forwards, a foot that has lain flat does not rock back onto its heel.
    for (int at = fall.flat() - fall.on(); poses.way.z() > 0.5 && at <= fall.off() - fall.on() && pitch(fall.off()) > 0;
         ++at)
        m_pitches[at] = std::max(0.0, m_pitches[at]);

    // It is put down where the capture has it on average until its heel rises.
    const int rising = (fall.flat() + fall.off()) / 2;
    for (int sample = fall.on(); sample <= rising; ++sample)
        m_origin +=
            (poses.place(sample, leg().joints.end) - fall.foot().target(FootPose::planted(pitch(sample))).ankle) /
            (rising - fall.on() + 1);
    raiseHeel(poses, fitting);

    const auto height = [&](const ModelPose &pose) { return pose.positions[leg().joints.end].y(); };
    const auto [low, high] = std::ranges::minmax_element(poses.model, {}, height);
    m_rise = height(*high) - height(*low);
}

/// Where the trailing leg would not reach, the foot goes further onto its toes, as people's do; and less far where the
/// knee would bend.
void PinnedFoot::raiseHeel(const PhasedPoses &poses, const Fitting &fitting)
{
    std::vector<double> raises(m_pitches.size());
    std::vector<double> lowerings(m_pitches.size());
    for (int sample = m_fall.flat(); sample <= m_fall.off(); ++sample) {
        const Vector3 hip = poses.place(sample, leg().joints.upper) - m_origin;
        const auto distance = [&](double raise) {
            return (m_fall.foot().target(FootPose::planted(pitch(sample) + raise)).ankle - hip).norm();
        };
        const double furthest = std::max(length(poses, sample), leg().reach(easyBend));
        constexpr double step = 0.01;
        double &raise = raises[sample - m_fall.on()];
        while (raise < fitting.highestRaise && distance(raise) > furthest &&
               distance(raise + step) < distance(raise) - 0.02 * step * leg().length)
            raise += step;
        double &lowering = lowerings[sample - m_fall.on()];
        while (raise == 0 && lowering < fitting.mostLowered &&
               distance(-lowering * std::max(0.0, pitch(sample))) < length(poses, sample))
            lowering += 2 * step;
    }
    const int off = m_fall.off() - m_fall.on();
    for (int at = off + 1; at < std::ssize(lowerings); ++at)
        lowerings[at] = lowerings[off] * ease(at, poses.count(), off);
    lowerings = blurred(lowerings, poses.count() / 10);
    for (int at = 0; at < std::ssize(m_pitches); ++at)
        m_pitches[at] -= lowerings[at] * std::max(0.0, m_pitches[at]) * ease(at, 0, m_fall.flat() - m_fall.on() + 1) *
                         ease(at, poses.count(), 0.8 * poses.count());
    raises = envelope(raises, poses.count() / 12);
    for (int at = 0; at < std::ssize(m_pitches); ++at)
        m_pitches[at] += raises[at] * ease(m_fall.on() + at, m_fall.flat(), m_fall.flat() + poses.count() / 10.0) *
                         ease(at, poses.count(), 0.9 * poses.count());
}

double PinnedFoot::length(const PhasedPoses &poses, int sample) const
{
    return (poses.place(sample, leg().joints.end) - poses.place(sample, leg().joints.upper)).norm() - m_slack;
}

FootTarget PinnedFoot::target(int sample, double floor) const
{
    FootTarget own = m_fall.foot().target(FootPose::planted(pitch(sample)));
    own.ankle += Vector3(m_origin.x(), floor, m_origin.z());
    return own;
}

Pose PinnedFoot::pinnedPose(const PhasedPoses &poses, int sample) const
{
    Pose pose = poses.local[poses.index(sample)];
    ModelPose model = poses.model[poses.index(sample)];
    FootTarget inPlace = target(sample, 0);
    inPlace.ankle -= poses.travel(sample);
    m_planter.plant(poses.skeleton, m_side, inPlace, pose, model);
    return pose;
}

FootCycle::FootCycle(const PhasedPoses &poses, const PinnedFoot &pinned, double passed, int recovery)
    : m_foot(pinned.fall().foot()),
      m_offset(onGround(pinned.origin()) - poses.way * poses.stride * passed / poses.count()),
      m_stride(poses.stride),
      m_way(poses.way)
{
    m_stance.resize(pinned.fall().off() - pinned.fall().on() + 1);
    for (int at = 0; at < std::ssize(m_stance); ++at)
        m_stance[at] = pinned.pitch(pinned.fall().on() + at);
    shapeSwing(poses, pinned, recovery);
    keepHeight(pinned.rise());
    clearFloor(clearanceShare * pinned.leg().length);
}

/// The captured swing, eased from how the leg leaves one footprint to how it meets the next. The easing is done on the
/// joints: a nearly straight knee would magnify any that was done on the foot.
void FootCycle::shapeSwing(const PhasedPoses &poses, const PinnedFoot &pinned, int recovery)
{
    const Limb &joints = pinned.leg().joints;
    const int on = pinned.fall().on();
    const int off = pinned.fall().off();
    const int last = on + poses.count() - off;
    const Correction start = correctionAt(poses, pinned, off);
    const Correction end = correctionAt(poses, pinned, on);
    const Correction startSlope = (start - correctionAt(poses, pinned, off - 1)) * last;
    const Correction endSlope = (correctionAt(poses, pinned, on + 1) - end) * last;
    const FootPose leaving = FootPose::planted(m_stance.back());
    const FootPose landing = FootPose::planted(m_stance.front());

    m_swing.reserve(last + 1);
    for (int at = 0; at <= last; ++at) {
        const double u = static_cast<double>(at) / last;
        const Correction correction = start + ease(u) * (end - start) + u * std::pow(1 - u, recovery) * startSlope -
                                      (1 - u) * std::pow(u, recovery) * endSlope;
        Pose corrected = poses.local[poses.index(off + at)];
        corrected.rotations[joints.upper] *= fromRotationVector(correction.col(0));
        corrected.rotations[joints.middle] *= fromRotationVector(correction.col(1));
        const Vector3 ankle = ModelPose(poses.skeleton, corrected).positions[joints.end] + poses.travel(off + at);

        FootPose &pose = m_swing.emplace_back(m_foot.poseOf(poses.model[poses.index(off + at)].rotations[joints.end]));
        pose.pitch = pinned.pitch(off + at);
        pose.twist *= ease(u, 0, 0.35) * ease(u, 1, 0.65);
        pose.curl = std::max(ease(u, 0.6, 0.15), landing.pitch > 0 ? ease(u, 0.6, 1) : 0);
        pose.onHeel = std::lerp(leaving.onHeel, landing.onHeel, ease(u));
        pose.lift = ankle - onGround(pinned.origin()) - m_foot.target(pose).ankle - poses.way * poses.stride * ease(u);
    }

    // Only a leg that could not reach leaves anything over.
    const Vector3 first = m_swing.front().lift;
    const Vector3 final = m_swing.back().lift;
    for (int at = 0; at <= last; ++at)
        m_swing[at].lift -= first + ease(at, 0, last) * (final - first);
}

/// Easing and a lower pelvis take from the height of a swing. This gives most of it back.
void FootCycle::keepHeight(double rise)
{
    const double wanted = m_foot.target({}).ankle.y() + 0.95 * rise;
    double raise = wanted;
    for (int at = 0; at < std::ssize(m_swing); ++at) {
        if (aloft(at) > 0.5)
            raise = std::min(raise, (wanted - m_foot.target(m_swing[at]).ankle.y()) / aloft(at));
    }
    // Where it is highest, and not as it comes in to land.
    for (int at = 0; raise > 0 && at < std::ssize(m_swing); ++at)
        m_swing[at].lift.y() +=
            raise * aloft(at) *
            ease(at, static_cast<double>(m_swing.size()), 0.3 * static_cast<double>(m_swing.size()));
}

void FootCycle::clearFloor(double clearance)
{
    const int last = static_cast<int>(m_swing.size()) - 1;
    std::vector<double> shortfalls(last + 1);
    for (int at = 0; at <= last; ++at)
        shortfalls[at] =
            std::max(0.0, (clearance * aloft(at) - m_foot.lowest(m_swing[at])) / std::max(aloft(at), 0.25));
    shortfalls = envelope(shortfalls, last / 5);
    for (int at = 0; at <= last; ++at)
        m_swing[at].lift.y() += aloft(at) * shortfalls[at];
}

double FootCycle::rollWeight(const Footsteps::State &state, double stepWeight) const
{
    return stepWeight * std::min(1.0, 1.7 * state.stride.norm() / m_stride);
}

std::array<double, 2> FootCycle::endPitches(const Footsteps::State &state, double stepWeight) const
{
    return {rollWeight(state, stepWeight) * m_stance.back(), rollWeight(state, stepWeight) * m_stance.front()};
}

FootPose FootCycle::pose(const Footsteps::State &state, double stepWeight) const
{
    const double weight = rollWeight(state, stepWeight);
    if (state.isPlanted) {
        const auto [before, share] = between(m_stance.size(), state.share);
        return FootPose::planted(weight * std::lerp(m_stance[before], m_stance[before + 1], share));
    }

    const auto [before, share] = between(m_swing.size(), state.share);
    const FootPose &from = m_swing[before];
    const FootPose &to = m_swing[before + 1];
    const Vector3 lift = from.lift + share * (to.lift - from.lift);
    const double ahead = lift.dot(m_way);
    FootPose pose{weight * std::lerp(from.pitch, to.pitch, share), std::lerp(from.curl, to.curl, share),
                  std::lerp(from.onHeel, to.onHeel, share),
                  weight * (lift - ahead * m_way) + (1 - state.stairs) * ahead * state.stride / m_stride,
                  weight * (from.twist + share * (to.twist - from.twist))};
    // A short step still lifts the foot.
    pose.lift.y() +=
        (1 - weight) * 0.35 * (m_foot.toe() - m_foot.heel()).norm() * std::pow(4 * state.share * (1 - state.share), 2);
    return pose;
}

} // namespace marey::animation
