#include "model/humanoid/ReferencePose.h"

#include "model/humanoid/StandingPose.h"
#include "model/kinematics/Turning.h"

namespace marey::animation {

namespace {

using kinematics::directionOr;
using kinematics::toRadians;

/// The nearest axis, if it is within what anatomy explains: a body that was built standing leans a little.
Vector3 snapped(const Vector3 &way)
{
    int axis = 0;
    return way.cwiseAbs().maxCoeff(&axis) > std::cos(toRadians(12))
               ? Vector3(std::copysign(1.0, way[axis]) * Vector3::Unit(axis))
               : way;
}

/// Brings the limbs of a body that stands square into the reference pose.
class Straightener
{
public:
    /// `seen` show how its joints move; they are a take's if `isTake`.
    Straightener(const Skeleton &skeleton, ModelPose &model, std::vector<ModelPose> seen, bool isTake)
        : m_skeleton(skeleton), m_model(model), m_seen(std::move(seen)), m_isTake(isTake)
    {}

    /// The hand goes by its knuckles. With none, it keeps its roll if `trustsHand`, and otherwise goes with the elbow.
    void arm(int side, const Vector3 &way, bool trustsHand)
    {
        const Limb &arm = m_skeleton.humanoid.arms[side];
        straighten(arm, way);
        const Quaternion hand = m_model.rotations[arm.end];
        alignHinge(arm, way, Vector3::UnitZ());
        if (trustsHand)
            set(arm.end, hand);
        const Fingers &fingers = m_skeleton.humanoid.fingers[side];
        Positions knuckles;
        for (const JointRow<3> &finger : std::span(fingers).subspan(1)) {
            if (finger[0] != noBone)
                knuckles.emplace_back(m_model.positions[finger[0]] - m_model.positions[arm.end]);
        }
        if (knuckles.size() >= 3) {
            const Quaternion aim = shortestArc(directionOr(knuckles[1], way), way);
            const double roll =
                kinematics::angleAbout(way, aim * Vector3(knuckles.front() - knuckles.back()), Vector3::UnitZ());
            turn(arm.end, fromRotationVector(roll * way) * aim);
        }
        for (const JointRow<3> &finger : std::span(fingers).subspan(1)) {
            for (int at = 0; at < 2 && finger[at] != noBone && finger[at + 1] != noBone; ++at)
                aim(finger[at], finger[at + 1], way);
        }
    }

    void leg(int side, const Vector3 &way)
    {
        const Limb &leg = m_skeleton.humanoid.legs[side];
        const Quaternion flat = m_model.rotations[leg.end];
        straighten(leg, way);
        alignHinge(leg, way, -Vector3::UnitZ());
        set(leg.end, flat);
        if (m_isTake) {
            const Vector3 up = flat * soleNormal(side);
            // Further off, it is on tiptoe throughout.
            if (up.y() > std::cos(toRadians(40)))
                turn(leg.end, shortestArc(up, Vector3::UnitY()));
        }
        const int toes = leg.ball != noBone ? leg.ball : leg.end + 1;
        if (toes >= std::ssize(m_skeleton) || !isWithin(m_skeleton, toes, leg.end))
            return;
        const Vector3 ahead = onGround(m_model.positions[toes] - m_model.positions[leg.end]);
        if (ahead.norm() > 0.04 * leg.length(m_model.positions) && ahead.z() > 0)
            turn(leg.end, yaw(-headingOf(ahead)));
    }

private:
    /// Turns the bone, and all below it, about where it starts.
    void turn(int top, const Quaternion &by)
    {
        const Vector3 pivot = m_model.positions[top];
        for (int bone = top; bone < std::ssize(m_skeleton) && isWithin(m_skeleton, bone, top); ++bone) {
            m_model.positions[bone] = pivot + by * (m_model.positions[bone] - pivot);
            m_model.rotations[bone] = by * m_model.rotations[bone];
        }
    }

    void set(int bone, const Quaternion &rotation) { turn(bone, rotation * m_model.rotations[bone].conjugate()); }

    void aim(int from, int to, const Vector3 &way)
    {
        turn(from, shortestArc(directionOr(m_model.positions[to] - m_model.positions[from], way), way));
    }

    void straighten(const Limb &limb, const Vector3 &way)
    {
        aim(limb.upper, limb.middle, way);
        aim(limb.middle, limb.end, way);
    }

    /// Rolls a straight limb until it bends towards `towards`.
    void alignHinge(const Limb &limb, const Vector3 &way, const Vector3 &towards)
    {
        const int above = std::max(m_skeleton[limb.middle].parent, limb.upper);
        const Vector3 wanted = way.cross(towards);
        // Well-bent poses count most. The slight bend that a limb is built with may go any way.
        Vector3 hinge = (m_isTake ? 0.002 : 0.05) * wanted;
        for (const ModelPose &pose : m_seen) {
            const Vector3 bend = (pose.positions[limb.middle] - pose.positions[limb.upper])
                                     .normalized()
                                     .cross((pose.positions[limb.end] - pose.positions[limb.middle]).normalized());
            hinge += m_model.rotations[above] * pose.rotations[above].conjugate() * bend * bend.squaredNorm() /
                     m_seen.size();
        }
        turn(limb.upper, fromRotationVector(kinematics::angleAbout(way, hinge, wanted) * way));
    }

    /// What points up, in the foot's axes, when it lies flat. That is the tilt at which it dwells longest while it is
    /// low.
    Vector3 soleNormal(int side) const
    {
        const auto &legs = m_skeleton.humanoid.legs;
        const auto heightIn = [&](const ModelPose &pose, int of) { return pose.positions[legs[of].end].y(); };
        std::vector<double> leads(m_seen.size());
        std::ranges::transform(m_seen, leads.begin(),
                               [&](const ModelPose &pose) { return heightIn(pose, side) - heightIn(pose, 1 - side); });
        const double low = quantile(leads, 0.5);
        Positions ups;
        for (std::size_t at = 0; at < m_seen.size(); ++at) {
            if (leads[at] <= low)
                ups.push_back(m_seen[at].rotations[legs[side].end].conjugate() * Vector3::UnitY());
        }
        Vector3 best = Vector3::Zero();
        for (const Vector3 &up : ups) {
            Vector3 near = Vector3::Zero();
            for (const Vector3 &other : ups)
                near += std::max(0.0, 1 - (other - up).squaredNorm() / std::pow(toRadians(8), 2)) * other;
            best = near.norm() > best.norm() ? near : best;
        }
        return directionOr(best, Vector3::UnitY());
    }

    const Skeleton &m_skeleton;
    ModelPose &m_model;
    std::vector<ModelPose> m_seen;
    bool m_isTake;
};

} // namespace

ReferencePose::ReferencePose(const Skeleton &skeleton, std::span<const Pose> played, Spread spread)
    : isOwn(skeleton.bindPose || played.size() < 2 || isBuiltStanding(skeleton)),
      start(isOwn ? skeleton.reference() : standingPose(skeleton, played)),
      model(skeleton, start)
{
    const HumanoidMap &body = skeleton.humanoid;
    const bool isTake = !skeleton.bindPose && (!isOwn || std::ssize(played) >= tellingPoses);
    Straightener straightener(skeleton, model, isTake ? modelPoses(skeleton, played) : std::vector{model}, isTake);

    const Vector3 origin = between(body.legs, model.positions);
    const Vector3 feet = (model.positions[body.legs[0].end] + model.positions[body.legs[1].end]) / 2;
    Vector3 up = directionOr(between(body.arms, model.positions) - (isOwn ? feet : origin), Vector3::UnitY());
    up = isOwn ? snapped(up) : up;
    const Vector3 left = model.positions[body.legs[0].upper] - model.positions[body.legs[1].upper];
    const Vector3 forward = directionOr(left.cross(up), up.unitOrthogonal());
    if (isOwn && up.y() > 0.9)
        facing = headingOf(snapped(forward));
    Matrix3 axes;
    axes << up.cross(forward), up, forward;
    const Quaternion square = Quaternion(axes).conjugate();
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        model.positions[bone] = square * (model.positions[bone] - origin);
        model.rotations[bone] = square * model.rotations[bone];
    }
    for (int side = 0; side < 2; ++side) {
        const double out = side == 0 ? 1 : -1;
        straightener.arm(side, {out * std::cos(spread.arms), -std::sin(spread.arms), 0}, isOwn);
        straightener.leg(side, {out * std::sin(spread.legs), -std::cos(spread.legs), 0});
    }
}

kinematics::Transform ReferencePose::transformOf(int bone) const
{
    kinematics::Transform transform(Eigen::Translation3d(model.positions[bone]) * model.rotations[bone]);
    if (!model.stretches.empty())
        transform.linear() *= model.stretches[bone];
    return transform;
}

} // namespace marey::animation
