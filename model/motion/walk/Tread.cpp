#include "model/motion/walk/Tread.h"

#include "model/motion/Smooth.h"

namespace marey::motion {

namespace {

/// A foot is down while its slowest point has less than this share of the body's speed, and its lowest point is within
/// this share of a leg's length of its lowest ever.
constexpr double plantedSpeed = 0.5;
constexpr double plantedHeight = 0.1;
/// The share of a leg's length by which a swinging foot clears the floor.
constexpr double clearance = 0.022;

/// The sample before a share of the way along, and how far it is from there to the next.
std::pair<std::size_t, double> between(std::size_t count, double share)
{
    const double index = share * static_cast<double>(count - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(index), count - 2);
    return {before, index - static_cast<double>(before)};
}

} // namespace

Vector3 PhasedPoses::place(int sample, int point) const
{
    return world[indexWithin(sample, count(), Ends::Wrap)].places[point] + Vector3(0, 0, stride * sample / count());
}

const Quaternion &PhasedPoses::turn(int sample, int point) const
{
    return world[indexWithin(sample, count(), Ends::Wrap)].turns[point];
}

Footfall findFootfall(const PhasedPoses &poses, const Leg &leg)
{
    const int count = poses.count();
    std::vector<double> speeds(count, std::numeric_limits<double>::infinity());
    std::vector<double> heights = speeds;
    for (int sample = 0; sample < count; ++sample) {
        for (const int point : leg.foot()) {
            const double step = onGround(poses.place(sample + 1, point) - poses.place(sample - 1, point)).norm() / 2;
            speeds[sample] = std::min(speeds[sample], step * count / poses.stride);
            heights[sample] = std::min(heights[sample], poses.place(sample, point).y());
        }
    }
    // Below 1 where the foot is down.
    std::vector<double> airiness(count);
    const double floor = std::ranges::min(heights);
    for (int sample = 0; sample < count; ++sample)
        airiness[sample] = std::max(speeds[sample] / plantedSpeed, (heights[sample] - floor) / (plantedHeight * leg.length()));

    // The run that is most down. A slip in the middle of a stance does not end it.
    Footfall best;
    double bestSum = -std::numeric_limits<double>::infinity();
    for (int on = 0; on < count; ++on) {
        double sum = 0;
        for (int off = on; off < on + count * 3 / 4; ++off) {
            sum += 1 - std::min(airiness[off % count], 2.0);
            if (off - on >= count / 8 && sum > bestSum) {
                best = {on, on, off};
                bestSum = sum;
            }
        }
    }

    const auto ankleHeight = [&](int sample) {
        return poses.place(sample - count / 32, leg.joints().end).y() + poses.place(sample + count / 32, leg.joints().end).y();
    };
    const int length = best.off - best.on;
    best.flat = best.on + length / 4;
    for (int sample = best.flat; sample <= best.on + length / 2; ++sample)
        best.flat = ankleHeight(sample) < ankleHeight(best.flat) ? sample : best.flat;
    return best;
}

Tread::Tread(const PhasedPoses &poses, const Leg &leg, Footfall footfall, double passed, int settled)
    : m_foot(poses.rig, leg, poses.local[indexWithin(footfall.flat, poses.count(), Ends::Wrap)])
{
    shapeStance(poses, leg.joints().end, footfall, passed, settled);
    shapeSwing(poses, leg, footfall);
}

void Tread::shapeStance(const PhasedPoses &poses, int ankle, Footfall footfall, double passed, int settled)
{
    const auto [on, flat, off] = footfall;
    m_stance.reserve(off - on + 1);
    for (int sample = on; sample <= off; ++sample) {
        const double rolling = sample < flat ? ease(sample, settled, on) : ease(sample, flat, flat + 0.7 * (off - flat));
        m_stance.push_back(rolling * m_foot.poseOf(poses.turn(sample, ankle)).pitch);
        m_offset += (poses.place(sample, ankle) - m_foot.target(FootPose::planted(m_stance.back())).ankle) / (off - on + 1);
    }
    m_hover = std::exchange(m_offset.y(), 0);
    m_offset.z() -= poses.stride * passed / poses.count();
}

/// The captured swing, eased onto where the foot leaves one footprint and meets the next, in place and in velocity.
void Tread::shapeSwing(const PhasedPoses &poses, const Leg &leg, Footfall footfall)
{
    const int ankle = leg.joints().end;
    const int last = footfall.on + poses.count() - footfall.off;
    const FootPose leaving = FootPose::planted(m_stance.back());
    const FootPose landing = FootPose::planted(m_stance.front());
    m_swing.reserve(last + 1);
    for (int at = 0; at <= last; ++at) {
        const double u = static_cast<double>(at) / last;
        FootPose &pose = m_swing.emplace_back(m_foot.poseOf(poses.turn(footfall.off + at, ankle)));
        pose.twist *= ease(u, 0, 0.35) * ease(u, 1, 0.65);
        pose.curl = std::max(ease(u, 0.45, 0), landing.pitch > 0 ? ease(u, 0.6, 1) : 0);
        pose.onHeel = std::lerp(leaving.onHeel, landing.onHeel, ease(u));
        pose.lift = poses.place(footfall.off + at, ankle) - m_foot.target(pose).ankle - Vector3(0, 0, poses.stride * ease(u));
    }

    const Vector3 start = m_swing[0].lift;
    const Vector3 end = m_swing[last].lift;
    const Vector3 startSlope = (4 * m_swing[1].lift - 3 * start - m_swing[2].lift) * last / 2;
    const Vector3 endSlope = (3 * end - 4 * m_swing[last - 1].lift + m_swing[last - 2].lift) * last / 2;
    std::vector<double> shortfalls(last + 1);
    const auto rising = [&](int at) { return ease(at, 0, 0.2 * last) * ease(at, last, 0.8 * last); };
    for (int at = 0; at <= last; ++at) {
        const double u = static_cast<double>(at) / last;
        m_swing[at].lift -= start + ease(u) * (end - start) + u * std::pow(1 - u, 4) * startSlope - (1 - u) * std::pow(u, 4) * endSlope;
        const double wanted = clearance * leg.length() * rising(at) - m_foot.lowest(m_swing[at]);
        shortfalls[at] = std::max(0.0, wanted / std::max(rising(at), 0.25));
    }
    shortfalls = envelope(shortfalls, last / 6);
    for (int at = 0; at <= last; ++at)
        m_swing[at].lift.y() += rising(at) * shortfalls[at];
}

FootPose Tread::pose(const Footsteps::State &state, double vigour) const
{
    if (state.isPlanted) {
        const auto [before, share] = between(m_stance.size(), state.share);
        return FootPose::planted(vigour * std::lerp(m_stance[before], m_stance[before + 1], share));
    }
    const auto [before, share] = between(m_swing.size(), state.share);
    const FootPose &from = m_swing[before];
    const FootPose &to = m_swing[before + 1];
    FootPose pose{vigour * std::lerp(from.pitch, to.pitch, share), std::lerp(from.curl, to.curl, share),
                  std::lerp(from.onHeel, to.onHeel, share), vigour * (from.lift + share * (to.lift - from.lift)),
                  vigour * (from.twist + share * (to.twist - from.twist))};
    // A short step still lifts the foot.
    pose.lift.y() += (1 - vigour) * 0.35 * (m_foot.toe() - m_foot.heel()).norm() * std::pow(4 * state.share * (1 - state.share), 2);
    pose.lift.y() -= std::min(0.0, m_foot.lowest(pose));
    return pose;
}

} // namespace marey::motion
