#include "model/animation/Smooth.h"
#include "model/contacts/Passage.h"
#include "model/sources/Sequence.h"

// With a weight w, a blend of two places A and B has the velocity (1 - w) A' + w B' + w' (B - A). The last term is the
// swerve of the hips and the skating of the feet. A detour takes it out, and the incoming take is placed where the
// hips' detour comes back to nothing.

namespace marey::animation {

namespace {

/// The outgoing and the incoming pose at one time of a fade.
struct Meeting {
    ModelPose from;
    ModelPose to;
    /// The incoming pose's, from 0 to 1.
    double weight = 1;
    /// For each foot, the blend of how it skates in the two takes, in metres a second. That is no swing.
    std::array<Vector3, 2> skates{Vector3::Zero(), Vector3::Zero()};
};

/// The turn about Y that best lays these bones' incoming axes on their outgoing ones.
Quaternion bestTurn(const std::vector<Meeting> &meetings, const std::vector<int> &bones)
{
    kinematics::Matrix3 sum = kinematics::Matrix3::Zero();
    for (const Meeting &meeting : meetings) {
        for (const int bone : bones)
            sum += (meeting.from.rotations[bone] * meeting.to.rotations[bone].conjugate()).toRotationMatrix();
    }
    return yaw(std::atan2(sum(0, 2) - sum(2, 0), sum(0, 0) + sum(2, 2)));
}

/// The detour that leaves a bone with the blend of its two velocities over the ground.
std::vector<Vector3> steadyDetour(const std::vector<Meeting> &meetings, int bone)
{
    const auto gap = [&](std::size_t at) {
        return onGround(meetings[at].to.positions[bone] - meetings[at].from.positions[bone]);
    };
    std::vector<Vector3> detour(meetings.size(), Vector3::Zero());
    for (std::size_t at = 1; at < meetings.size(); ++at)
        detour[at] = detour[at - 1] - (meetings[at].weight - meetings[at - 1].weight) * (gap(at - 1) + gap(at)) / 2;
    return detour;
}

/// The same for a foot, which must still end where the incoming take has it. It goes there while it moves anyway; one
/// that stands and has far to go takes a step, so that it is not dragged. `step` is the seconds between meetings.
std::vector<Vector3> footDetour(const std::vector<Meeting> &meetings, const Leg &leg, int side, double step)
{
    // How fast a standing foot makes up its distance, against a swinging one.
    constexpr double leastHaste = 0.2;
    const int ankle = leg.joints.end;
    std::vector<double> swings(meetings.size() - 1);
    for (std::size_t at = 0; at < swings.size(); ++at) {
        const Meeting &now = meetings[at];
        const Meeting &next = meetings[at + 1];
        const Vector3 move = (1 - now.weight) * (next.from.positions[ankle] - now.from.positions[ankle]) +
                             now.weight * (next.to.positions[ankle] - now.to.positions[ankle]);
        swings[at] = ease((move / step - now.skates[side]).norm(), 0.25 * leg.length, 1.5 * leg.length + 1e-9);
    }
    swings = blurred(swings, static_cast<int>(swings.size() / 4));
    std::vector<double> progress(meetings.size());
    for (std::size_t at = 0; at < swings.size(); ++at)
        progress[at + 1] = progress[at] + (meetings[at + 1].weight - meetings[at].weight) * (leastHaste + swings[at]);

    std::vector<Vector3> detour = steadyDetour(meetings, ankle);
    const Vector3 left = detour.back();
    const double standing = std::max(0.0, 1 + leastHaste - progress.back());
    const double lift = 0.07 * leg.length * standing * ease(left.norm(), 0.15 * leg.length, 0.5 * leg.length + 1e-9);
    for (std::size_t at = 0; at < detour.size(); ++at) {
        const double share = progress[at] / progress.back();
        detour[at] += 4 * share * (1 - share) * lift * Vector3::UnitY() - share * left;
    }
    return detour;
}

} // namespace

Sequence::Placed Sequence::linedUp(const Part &part) const
{
    const int steps = part.fade > 0 ? static_cast<int>(std::clamp(240 * part.fade, 32.0, 512.0)) : 0;
    Placed placed{part};
    std::vector<Meeting> meetings(steps + 1);
    Pose local;
    for (int at = 0; at <= steps; ++at) {
        const double share = steps > 0 ? static_cast<double>(at) / steps : 1;
        Meeting &meeting = meetings[at];
        meeting.weight = ease(share);
        pose(part.start + share * part.fade, {}, local, meeting.from);
        meeting.from.set(m_skeleton, local);
        play(placed, part.start + share * part.fade, local, meeting.to);
        meeting.to.set(m_skeleton, local);
    }

    // The chest sways against the hips, so together they tell the heading better. A cut must not turn the hips.
    const int hips = m_chain.back();
    const bool usesChest = steps > 0 && m_skeleton.humanoid.chest != noBone;
    placed.turn = bestTurn(meetings, usesChest ? std::vector{hips, m_skeleton.humanoid.chest} : std::vector{hips});
    const auto moveIncoming = [&](const Quaternion &turn, const Vector3 &shift) {
        for (Meeting &meeting : meetings) {
            for (Vector3 &place : meeting.to.positions)
                place = turn * place + shift;
        }
    };
    moveIncoming(placed.turn, Vector3::Zero());
    if (steps == 0) {
        placed.shift = onGround(meetings[0].from.positions[hips] - meetings[0].to.positions[hips]);
        return placed;
    }
    placed.shift = steadyDetour(meetings, hips).back();
    moveIncoming(Quaternion::Identity(), placed.shift);
    placed.detours[0] = steadyDetour(meetings, hips);
    if (!m_planter)
        return placed;
    ModelPose scratch;
    const Interval fade{part.start, part.start + part.fade};
    const Passage outgoing(m_skeleton, [&](double time, Pose &made) { pose(time, {}, made, scratch); }, fade,
                           {std::min(m_parts.back().part.start, part.start)});
    const Passage incoming(m_skeleton, [&](double time, Pose &made) { play(placed, time, made, scratch); }, fade,
                           {part.start});
    for (int side = 0; side < 2; ++side) {
        for (int at = 0; at <= steps; ++at) {
            const double time = part.start + part.fade * at / steps;
            const double weight = meetings[at].weight;
            meetings[at].skates[side] =
                (1 - weight) * outgoing.skating(side, time) + weight * incoming.skating(side, time);
        }
        placed.detours[side + 1] = footDetour(meetings, m_planter->leg(side), side, part.fade / steps);
    }
    return placed;
}

} // namespace marey::animation
