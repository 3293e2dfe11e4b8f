#include "model/sources/Crossfade.h"

#include "model/animation/Smooth.h"

namespace marey::animation {

// With a weight w, a blend of two places A and B has the velocity (1 - w) A' + w B' + w' (B - A). The last term is a
// swerve of the hips. A detour takes it out, and a motion that lines up is placed where that detour comes back to
// nothing.

namespace {

/// Radians. A foot that the pelvis does not come down for falls short well before its knee would snap straight.
constexpr double fadeBend = 0.3;
/// In legs' lengths: how far the hips give so that a foot which stands in both motions can stay, and how far they come
/// down.
constexpr double widestGive = 0.15;
constexpr double deepestGive = 0.25;
/// Seconds in which the legs are handed to the planter, which need not give back the very pose that it was handed.
constexpr double handOverTime = 0.02;
/// The same for a straight knee, in which the first millimetre is several degrees.
constexpr double unlockTime = 0.15;
/// Radians over which a knee comes to its least bend.
constexpr double softBend = 0.45;

Vector3 interpolated(const std::vector<Vector3> &samples, double share)
{
    if (samples.empty())
        return Vector3::Zero();
    const double index = std::clamp(share, 0.0, 1.0) * static_cast<double>(samples.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(index), samples.size() - 2);
    return samples[before] + (index - static_cast<double>(before)) * (samples[before + 1] - samples[before]);
}

/// What a standing foot turns about.
int pivotOf(const Limb &leg)
{
    return leg.ball == noBone ? leg.end : leg.ball;
}

/// The bend that reaches this far, or else comes gently to the least. `seconds` are to the nearer end of the fade,
/// where it has `endBend`, and `longest` are the most that it takes to unlock from that.
double kneeBendFor(const kinematics::TwoBones &limb, double distance, double seconds, double endBend, double longest)
{
    const double own = limb.bend();

    // A squared bend is in proportion to what the leg has to spare, and can go on below zero.
    const double squared =
        distance < limb.reach() ? std::pow(limb.bendFor(distance), 2) : 8 * (1 - distance / limb.reach());
    const double least = std::pow(std::min(std::abs(own), fadeBend), 2);
    const double soft = softBend * softBend * ease(std::abs(squared - own * own), 0, 0.05) + 1e-12;
    const double over = std::max(0.0, squared - least + soft / 2);
    const double bend = std::sqrt(least + (over < soft ? over * over / (2 * soft) : over - soft / 2));
    // A knee that was captured bent backwards stays so, until it has to bend.
    const double backwards = 2 * std::min(0.0, own) * ease(bend + own, fadeBend, 0);
    return std::lerp(own, bend + backwards,
                     ease(seconds, 0, std::lerp(handOverTime, longest, ease(endBend, 0.35, 0.1))));
}

double shareAt(std::size_t at, std::size_t count)
{
    return count > 1 ? static_cast<double>(at) / static_cast<double>(count - 1) : 1;
}

} // namespace

Crossfade::Crossfade(const FadeRig &rig, const Side &from, const Side &to, Interval times, Join join)
    : m_rig(rig), m_times(times), m_join(join)
{
    if (join == Join::Plain)
        return;
    const double seconds = times.max - times.min;
    std::vector<Meeting> meetings(seconds > 0 ? 1 + static_cast<std::size_t>(std::clamp(240 * seconds, 48.0, 480.0))
                                              : 1);
    std::array<Pose, 2> locals;
    std::vector<std::vector<Quaternion>> gaps(rig.skeleton().size());
    for (std::size_t at = 0; at < meetings.size(); ++at) {
        for (int motion = 0; motion < 2; ++motion) {
            (motion == 0 ? from : to).pose(times.min + seconds * shareAt(at, meetings.size()), locals[motion]);
            meetings[at][motion].set(rig.skeleton(), locals[motion]);
        }
        for (std::size_t bone = rig.hips() + 1; bone < gaps.size(); ++bone)
            gaps[bone].push_back(locals[0].rotations[bone].conjugate() * locals[1].rotations[bone]);
    }
    findWideTurns(std::move(gaps));
    if (join == Join::LinedUp)
        findPlacement(meetings);
    if (seconds > 0 && rig.planter()) {
        planFeet(meetings, contactsIn(from, to, static_cast<int>(meetings.size())));
        planPelvis(meetings);
    }
}

void Crossfade::findWideTurns(std::vector<std::vector<Quaternion>> gaps)
{
    for (int bone = 0; bone < std::ssize(gaps); ++bone) {
        std::vector<Quaternion> &own = gaps[bone];
        double sum = 0;
        for (std::size_t at = 0; at < own.size(); ++at) {
            own[at].coeffs() *= at > 0 && own[at].dot(own[at - 1]) < 0 ? -1 : 1;
            sum += own[at].w();
        }
        for (Quaternion &gap : own)
            gap.coeffs() *= sum < 0 ? -1 : 1;
        // Beyond three quarters of a turn, a joint has spun, and no way is better than another.
        const auto widest = std::ranges::min_element(own, {}, [](const Quaternion &gap) { return gap.w(); });
        if (widest != own.end() && widest->w() < 0 && widest->w() > -0.7)
            m_wideTurns.emplace_back(bone, std::move(own));
    }
}

void Crossfade::shiftIncoming(std::vector<Meeting> &meetings, const Quaternion &turn, const Vector3 &shift)
{
    m_turn = turn * m_turn;
    m_shift = turn * m_shift + shift;
    for (auto &[from, to] : meetings) {
        for (Vector3 &place : to.positions)
            place = turn * place + shift;
        for (Quaternion &rotation : to.rotations)
            rotation = turn * rotation;
    }
}

void Crossfade::findPlacement(std::vector<Meeting> &meetings)
{
    // The chest sways against the hips, so together they tell the heading better. A cut must not turn the hips.
    const int hips = m_rig.hips();
    const int chest = meetings.size() > 1 ? m_rig.skeleton().humanoid.chest : noBone;
    Matrix3 sum = Matrix3::Zero();
    for (const auto &[from, to] : meetings) {
        for (const int bone : {hips, chest == noBone ? hips : chest})
            sum += (from.rotations[bone] * to.rotations[bone].conjugate()).toRotationMatrix();
    }
    shiftIncoming(meetings, yaw(std::atan2(sum(0, 2) - sum(2, 0), sum(0, 0) + sum(2, 2))), Vector3::Zero());

    const auto gap = [&](std::size_t at) {
        return onGround(meetings[at][1].positions[hips] - meetings[at][0].positions[hips]);
    };
    if (meetings.size() == 1)
        return shiftIncoming(meetings, Quaternion::Identity(), -gap(0));
    m_detours.resize(meetings.size(), Vector3::Zero());
    const auto findDetours = [&] {
        for (std::size_t at = 1; at < meetings.size(); ++at)
            m_detours[at] =
                m_detours[at - 1] - (ease(shareAt(at, meetings.size())) - ease(shareAt(at - 1, meetings.size()))) *
                                        (gap(at - 1) + gap(at)) / 2;
    };
    findDetours();
    shiftIncoming(meetings, Quaternion::Identity(), Vector3(m_detours.back()));
    findDetours();
}

Crossfade::Feet Crossfade::contactsIn(const Side &from, const Side &to, int count) const
{
    Feet feet;
    for (int side = 0; side < 2; ++side)
        feet[side] = {std::vector<FootInFade::Sample>(count), m_rig.planter()->leg(side).length + 1e-9};
    for (int motion = 0; motion < 2; ++motion) {
        const Side &own = motion == 0 ? from : to;
        for (const auto &[side, first, last] : Passage(m_rig.skeleton(), own.pose, m_times, own.times).contacts()) {
            for (int at = 0; at < count; ++at) {
                // The detector looks at sixtieths of a second.
                const double time = std::lerp(m_times.min, m_times.max, shareAt(at, count));
                feet[side].samples[at].isPlanted[motion] |= time > first - 0.01 && time < last + 0.01;
            }
        }
    }
    return feet;
}

void Crossfade::planFeet(std::vector<Meeting> &meetings, Feet feet)
{
    const Planter &planter = *m_rig.planter();
    const std::size_t count = meetings.size();
    for (int side = 0; side < 2 && m_join == Join::LinedUp; ++side) {
        const int pivot = pivotOf(planter.leg(side).joints);
        const Vector3 gap = onGround(meetings[count / 2][1].positions[pivot] - meetings[count / 2][0].positions[pivot]);
        const auto stands = [](const FootInFade::Sample &sample) { return sample.isPlanted[0] && sample.isPlanted[1]; };
        if (std::ranges::all_of(feet[side].samples, stands) && gap.norm() < widestGive * feet[side].legLength) {
            shiftIncoming(meetings, Quaternion::Identity(), -gap);
            break;
        }
    }

    for (int side = 0; side < 2; ++side) {
        const Limb &leg = planter.leg(side).joints;
        m_endBends[0][side] = planter.bones(side, meetings.front()[0]).bend();
        m_endBends[1][side] = planter.bones(side, meetings.back()[1]).bend();
        for (std::size_t at = 0; at < count; ++at) {
            const auto &[from, to] = meetings[at];
            FootInFade::Sample &sample = feet[side].samples[at];
            const Vector3 hips = hipsAt(from, to, shareAt(at, count));
            sample.places = {from.positions[pivotOf(leg)], to.positions[pivotOf(leg)]};
            sample.carried = {onGround(hips - from.positions[m_rig.hips()]),
                              onGround(hips - to.positions[m_rig.hips()])};
        }
    }
    m_feet = FootChange::plan(feet, m_times.max - m_times.min);
}

/// It comes down where a planted foot would be out of reach.
void Crossfade::planPelvis(const std::vector<Meeting> &meetings)
{
    const std::size_t count = meetings.size();
    std::vector<double> drops(count);
    for (std::size_t at = 0; at < count; ++at) {
        const auto &[from, to] = meetings[at];
        const double share = shareAt(at, count);
        for (int side = 0; side < 2; ++side) {
            const Leg &leg = m_rig.planter()->leg(side);
            const auto socketIn = [&](const ModelPose &pose) {
                return Vector3(pose.positions[leg.joints.upper] - pose.positions[m_rig.hips()]);
            };
            const auto lengthIn = [&](const ModelPose &pose) {
                return (pose.positions[leg.joints.end] - pose.positions[leg.joints.upper]).norm();
            };
            const Vector3 hip =
                hipsAt(from, to, share) + socketIn(from) + ease(share) * (socketIn(to) - socketIn(from));
            const double reach =
                std::max(leg.reach(fadeBend), std::lerp(lengthIn(from), lengthIn(to), (*m_feet)[side].weight(share)));
            if ((*m_feet)[side].isPlanted[at])
                drops[at] = std::clamp(Planter::drop(hip, footAt(side, from, to, share).ankle, reach), drops[at],
                                       deepestGive * leg.length + drops[at]);
        }
    }
    drops = envelope(drops, static_cast<int>(count / 6));
    m_detours.resize(count, Vector3::Zero());
    for (std::size_t at = 0; at < count; ++at)
        m_detours[at].y() -= drops[at] * ease(shareAt(at, count), 0, 0.25) * ease(shareAt(at, count), 1, 0.75);
}

Vector3 Crossfade::hipsAt(const ModelPose &from, const ModelPose &to, double share) const
{
    const Vector3 &start = from.positions[m_rig.hips()];
    return start + ease(share) * (to.positions[m_rig.hips()] - start) + interpolated(m_detours, share);
}

FootTarget Crossfade::footAt(int side, const ModelPose &from, const ModelPose &to, double share) const
{
    const Limb &leg = m_rig.planter()->leg(side).joints;
    const FootChange &change = (*m_feet)[side];
    const double weight = change.weight(share);
    const auto toAnkle = [&](const ModelPose &pose) {
        return Vector3(pose.rotations[leg.end].conjugate() * (pose.positions[leg.end] - pose.positions[pivotOf(leg)]));
    };
    const Quaternion turn = from.rotations[leg.end].slerp(weight, to.rotations[leg.end]);
    const Vector3 pivot = (1 - weight) * from.positions[pivotOf(leg)] + weight * to.positions[pivotOf(leg)] +
                          interpolated(change.detours, share);
    return {pivot + turn * ((1 - weight) * toAnkle(from) + weight * toAnkle(to)), turn};
}

void Crossfade::lineUp(Pose &incoming, ModelPose &scratch) const
{
    if (m_join == Join::LinedUp)
        m_rig.move(m_turn, m_shift, incoming, scratch);
}

void Crossfade::blend(double time, const Pose &incoming, Pose &pose, ModelPose &scratch) const
{
    thread_local Meeting meeting;
    thread_local Pose planted;
    const Skeleton &skeleton = m_rig.skeleton();
    auto &[from, to] = meeting;
    from.set(skeleton, pose);
    to.set(skeleton, incoming);
    const double share = (time - m_times.min) / (m_times.max - m_times.min);

    planted = pose;
    pose.blend(incoming, ease(share));
    for (const auto &[bone, gaps] : m_wideTurns) {
        const Quaternion gap = planted.rotations[bone].conjugate() * incoming.rotations[bone];
        const Quaternion &near = gaps[std::lround(std::clamp(share, 0.0, 1.0) * static_cast<double>(gaps.size() - 1))];
        Eigen::AngleAxisd arc(gap);
        arc.angle() = ease(share) * (arc.angle() - (gap.dot(near) * gap.w() < 0 ? 2 * std::numbers::pi : 0));
        pose.rotations[bone] = planted.rotations[bone] * arc;
    }
    for (int side = 0; m_feet && side < 2; ++side) {
        const Leg &leg = m_rig.planter()->leg(side);
        for (int bone = leg.joints.middle; bone <= leg.foot.back(); ++bone)
            pose.rotations[bone] =
                planted.rotations[bone].slerp((*m_feet)[side].weight(share), incoming.rotations[bone]);
    }
    scratch.set(skeleton, pose);
    m_rig.move(Quaternion::Identity(), hipsAt(from, to, share) - scratch.positions[m_rig.hips()], pose, scratch);
    if (!m_feet)
        return;

    planted = pose;
    const double inside = std::min(time - m_times.min, m_times.max - time);
    const double handed = ease(inside, 0, handOverTime);
    scratch.set(skeleton, pose);
    for (int side = 0; side < 2; ++side) {
        FootTarget target = footAt(side, from, to, share);
        target.bend =
            kneeBendFor(m_rig.planter()->bones(side, scratch),
                        (target.ankle - scratch.positions[m_rig.planter()->leg(side).joints.upper]).norm(), inside,
                        m_endBends[share < 0.5 ? 0 : 1][side], std::min(unlockTime, (m_times.max - m_times.min) / 2));
        m_rig.planter()->plant(skeleton, side, target, planted, scratch);
        const Limb &leg = m_rig.planter()->leg(side).joints;
        for (const int bone : {leg.upper, leg.middle, leg.end})
            pose.rotations[bone] = pose.rotations[bone].slerp(handed, planted.rotations[bone]);
    }
}

} // namespace marey::animation
