#include "model/contacts/Foot.h"

#include <algorithm>

namespace marey::animation {

using kinematics::directionOr;
using kinematics::toRadians;

namespace {

/// The toes lie flat until the foot has this pitch, and over the next stretch come to turn with it.
constexpr double toesLift = toRadians(25);
constexpr double toesEase = toRadians(20);
/// How far the heel is behind the ankle, against how far the toe is ahead of it.
constexpr double heelShare = 0.3;
/// The sole slopes down from the ankle by at least this, so that the front of the foot bears the weight.
constexpr double leastSlope = toRadians(5);
constexpr double pointedToes = toRadians(20);

double dip(const Vector3 &vector)
{
    return std::atan2(-vector.y(), onGround(vector).norm());
}

} // namespace

Foot::Foot(const Skeleton &skeleton, const Leg &leg, Pose flat, double fps)
    : m_ballStill(toRadians(std::clamp(270 / fps, 5.0, 12.0)))
{
    const int ankle = leg.joints.end;
    const int ball = leg.joints.ball;
    const std::span<const int> below = std::span(leg.foot).subspan(1);
    const ModelPose captured(skeleton, flat);
    // Captured toes are seldom to be trusted.
    for (const int bone : below)
        flat.rotations[bone] = skeleton.reference().rotations[bone];
    ModelPose model(skeleton, flat);
    const auto from = [&](int a, int b) { return Vector3(model.positions[b] - model.positions[a]); };
    const auto turn = [&](int bone, const Quaternion &by) {
        flat.rotations[bone] = model.localRotation(skeleton, flat, bone, by * model.rotations[bone]);
        model.set(skeleton, flat);
    };

    const int tip = std::ranges::max(leg.foot, {}, [&](int bone) { return onGround(from(ankle, bone)).norm(); });
    if (ball != tip && isWithin(skeleton, tip, ball))
        m_toes = ball;
    m_left = Vector3::UnitY().cross(directionOr(onGround(from(ankle, tip)), Vector3::UnitZ()));
    if (const std::optional<Vector3> hinge = m_toes == noBone ? std::nullopt : skeleton[m_toes].axes.hinge()) {
        // Laid level, the toes' own hinge is the axis, so that they need no other.
        Vector3 axis = model.rotations[m_toes] * *hinge;
        axis *= axis.dot(m_left) < 0 ? -1 : 1;
        if (axis.dot(m_left) > 0.8) {
            m_left = onGround(axis).normalized();
            turn(ankle, fromRotationVector(std::asin(std::abs(axis.y())) * directionOr(axis.cross(m_left), m_left)));
        }
    }
    const int front = m_toes == noBone ? tip : m_toes;
    if (front != ankle)
        turn(ankle, pitched(std::max(0.0, leastSlope - dip(from(ankle, front)))));
    if (m_toes != noBone) {
        // Some rest poses point the toes as a dancer does, and every take of theirs bends them back.
        const double atRest = dip(from(m_toes, tip));
        const double asCaptured = std::max(0.0, dip(captured.positions[tip] - captured.positions[m_toes]));
        turn(m_toes, pitched((atRest - asCaptured > pointedToes ? asCaptured : std::max(0.0, atRest)) - atRest));
        m_toeAxis = model.rotations[skeleton[m_toes].parent].conjugate() * m_left;
    }

    Vector3 origin = model.positions[ankle];
    for (const int bone : below)
        origin.y() = std::min(origin.y(), model.positions[bone].y());
    m_parts.reserve(below.size());
    for (const int bone : below)
        m_parts.push_back({bone, flat.rotations[bone], flat.translations[bone], model.positions[bone] - origin,
                           isWithin(skeleton, bone, m_toes)});
    m_flatTurn = model.rotations[ankle];
    m_ankle = model.positions[ankle] - origin;
    m_ball = model.positions[front] - origin;
    m_toe = model.positions[tip] - origin;
    m_heel = -heelShare * onGround(m_toe);
}

double Foot::toeBend(const FootPose &pose) const
{
    if (m_toes == noBone || pose.pitch <= 0)
        return 0;
    const double eased = std::clamp(pose.pitch - toesLift, 0.0, toesEase);
    return pose.curl * (std::min(pose.pitch, toesLift + toesEase) - eased * eased / (2 * toesEase));
}

[[gnu::flatten]] FootTarget Foot::target(const FootPose &pose) const
{
    const Quaternion sole = pitched(pose.pitch);
    const Vector3 onBall = m_toe + pitched(pose.pitch - toeBend(pose)) * (m_ball - m_toe) + sole * (m_ankle - m_ball);
    Vector3 onHeel = m_heel + sole * (m_ankle - m_heel);
    if (pose.onHeel > 0) {
        const double beyond = std::clamp(std::abs(pose.pitch) - m_ballStill, 0.0, m_ballStill);
        const double held = std::min(std::abs(pose.pitch), 2 * m_ballStill) - beyond * beyond / (2 * m_ballStill);
        onHeel -= onGround(pitched(std::copysign(held, pose.pitch)) * (m_ball - m_heel) - (m_ball - m_heel));
    }
    return {onBall + pose.onHeel * (onHeel - onBall) + pose.lift, fromRotationVector(pose.twist) * sole * m_flatTurn};
}

double Foot::lowest(const FootPose &pose) const
{
    const FootTarget at = target(pose);
    const Quaternion sole = at.turn * m_flatTurn.conjugate();
    const Quaternion toes = pitched(-toeBend(pose));
    double height = (sole * (m_heel - m_ankle)).y();
    for (const Part &part : m_parts)
        height = std::min(height,
                          (sole * ((part.isToe ? m_ball + toes * (part.place - m_ball) : part.place) - m_ankle)).y());
    return at.ankle.y() + height;
}

std::array<Vector3, 3> Foot::outline(const FootPose &pose) const
{
    const FootTarget at = target(pose);
    const Quaternion sole = at.turn * m_flatTurn.conjugate();
    const Vector3 toe = m_ball + pitched(-toeBend(pose)) * (m_toe - m_ball);
    return {at.ankle + sole * (m_heel - m_ankle), at.ankle + sole * (m_ball - m_ankle),
            at.ankle + sole * (toe - m_ankle)};
}

void Foot::setToes(const FootPose &pose, Pose &local) const
{
    for (const Part &part : m_parts) {
        local.rotations[part.bone] = part.turn;
        local.translations[part.bone] = part.offset;
    }
    if (m_toes != noBone)
        local.rotations[m_toes] = Eigen::AngleAxisd(-toeBend(pose), m_toeAxis) * local.rotations[m_toes];
}

FootPose Foot::poseOf(const Quaternion &turn) const
{
    const Quaternion sole = turn * m_flatTurn.conjugate();
    const Vector3 forward = m_left.cross(Vector3::UnitY());
    const Vector3 pointing = sole * forward;
    FootPose pose{.pitch = std::atan2(-pointing.y(), pointing.dot(forward))};
    pose.twist = toRotationVector(sole * pitched(-pose.pitch));
    return pose;
}

} // namespace marey::animation
