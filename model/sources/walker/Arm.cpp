#include "model/sources/walker/Arm.h"

#include "model/animation/Smooth.h"
#include "model/kinematics/TwoBone.h"

namespace marey::animation {

using kinematics::directionOr;
using kinematics::toRadians;

namespace {

/// How far a hanging arm stands off the body.
constexpr double standOff = toRadians(6.5);
constexpr double tightestBend = toRadians(150);
/// Shares of its length: up to the first it reaches exactly, and it never gets beyond the second, so it does not snap.
constexpr double exactReach = 0.96;
constexpr double furthestReach = 0.995;

Quaternion about(const Vector3 &axis, double radians)
{
    return Quaternion(Eigen::AngleAxisd(radians, axis));
}

/// The rotation vector of the shortest arc between two directions of unit length.
Vector3 arc(const Vector3 &from, const Vector3 &to)
{
    const Vector3 normal = from.cross(to);
    return std::atan2(normal.norm(), from.dot(to)) * directionOr(normal, from.unitOrthogonal());
}

} // namespace

Arm::Arm(const Limb &joints, int side, const Positions &rest) : m_outwards(side == 0 ? 1 : -1)
{
    const Vector3 upper = rest[joints.middle] - rest[joints.upper];
    const Vector3 fore = rest[joints.end] - rest[joints.middle];
    m_upper = upper.norm();
    m_fore = fore.norm();
    m_hanging = {fromRotationVector(arc(upper / m_upper, -Vector3::UnitY())),
                 fromRotationVector(arc(fore / m_fore, -Vector3::UnitY()))};
    m_toMiddle =
        yaw(m_outwards * toRadians(28)) * about(Vector3::UnitX(), toRadians(-78)) * yaw(-m_outwards * toRadians(36));
    m_middle = m_toMiddle * -Vector3::UnitY();
}

double Arm::access(const Vector3 &target) const
{
    return ease(directionOr(target, m_middle).dot(m_middle), -0.95, -0.45) * ease(target.norm() / length(), 0.05, 0.3);
}

double Arm::bendFor(double distance) const
{
    const double give = (furthestReach - exactReach) * length();
    if (const double beyond = distance - exactReach * length(); beyond > 0)
        distance += give * std::tanh(beyond / give) - beyond;
    const kinematics::TwoBones straight(m_upper * Vector3::UnitY(), m_fore * Vector3::UnitY(), Vector3::UnitX());
    return std::min(straight.bendFor(distance), tightestBend);
}

Arm::Turns Arm::pose(const Swing &swing, const Vector3 &target, double weight) const
{
    const auto elbowLag = [&](double bend) {
        return std::atan2(m_fore * std::sin(bend), m_upper + m_fore * std::cos(bend));
    };
    const double forwards =
        swing.forwards + 0.9 * std::atan2(swing.down.z(), std::hypot(swing.down.x(), swing.down.y()));
    const double aside = m_outwards * swing.down.x();
    // Of the line from the shoulder to the wrist.
    Quaternion line = about(Vector3::UnitX(), -forwards) *
                      about(Vector3::UnitZ(), m_outwards * (standOff + aside * ease(aside / 0.2))) *
                      yaw(-m_outwards * toRadians(12)) * about(Vector3::UnitX(), -elbowLag(swing.bend));
    double bend = swing.bend;
    if (weight > 0) {
        // The shortest arc from the middle keeps the elbow down and out, and is undefined only where there is no
        // access.
        const double share = weight * access(target);
        const Vector3 swung = toRotationVector(line * m_toMiddle.conjugate());
        line = fromRotationVector(swung + share * (arc(m_middle, directionOr(target, m_middle)) - swung)) * m_toMiddle;
        bend = std::lerp(bend, bendFor(target.norm()), share);
    }
    const Quaternion upper = line * about(Vector3::UnitX(), elbowLag(bend));
    return {upper * m_hanging.upper, upper * about(Vector3::UnitX(), -bend) * m_hanging.fore};
}

} // namespace marey::animation
