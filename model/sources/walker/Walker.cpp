#include "model/sources/walker/Walker.h"

#include "model/animation/Smooth.h"
#include "model/humanoid/Balance.h"
#include "model/sources/walker/Gaze.h"

namespace marey::animation {

using kinematics::toRadians;

namespace {

/// In an ordinary walk.
constexpr double shoulderTwist = toRadians(4.5);
constexpr double armSweep = toRadians(17);
constexpr double elbowSweep = toRadians(12);
constexpr double restingElbow = toRadians(14);
/// What a run adds to those: the sweep is a factor.
constexpr double runningSweep = 0.6;
constexpr double runningElbow = toRadians(62);
/// However it is made to stretch, a knee keeps this bend.
constexpr double lastBend = toRadians(3);
/// In arms' lengths: how far a hand goes before the trunk helps, and how far the eyes are above the head's joint.
constexpr double easyReach = 0.92;
constexpr double eyeHeight = 0.16;

/// What the trunk does to help the hands: radians of bow, of twist and of tilt to the right, and legs' lengths of
/// crouch.
using Stretch = Eigen::Array4d;
const Stretch leastStretch{-0.15, -0.9, -0.5, 0};
const Stretch mostStretch{1.45, 0.9, 0.5, 0.62};
/// How readily it does each.
const Stretch readiness{1, 4, 0.55, 0.13};
/// The share of each turn that the pelvis takes; the back shares out the rest.
const Eigen::Array3d pelvisShare{0.55, 0.25, 0.15};
/// In legs' lengths: how far its weight goes out over the soles with a full bow, and with a full tilt.
constexpr double bowRoom = 0.05;
constexpr double tiltRoom = 0.06;
/// Always as many, so that the pose is a continuous function of the targets.
constexpr int stretchSteps = 24;

} // namespace

/// Works out one pose, in the axes of the body.
class Walker::Poser
{
public:
    Poser(const Walker &walker, double time, const Cues &cues, Pose &local, ModelPose &model)
        : m_walker(walker),
          m_body(walker.m_skeleton.humanoid),
          m_carriage(walker.m_legwork.at(time)),
          m_armSwing(walker.m_legwork.style().armSwing(time)),
          m_local(local),
          m_model(model)
    {
        const Placement &body = m_carriage.body;
        for (std::size_t at = 0; at < cues.size(); ++at)
            m_cues[at] = {yaw(-body.heading) * (cues[at].place - body.place) / body.scale, cues[at].weight};
        const Gaze gaze(m_cues[2].place - walker.m_rest.positions[m_body.head]);
        m_attention =
            std::lerp(0.25 * std::tanh(m_carriage.turning), 0.25 * gaze.across, m_cues[2].weight * gaze.interest);
        m_model.resize(walker.m_skeleton);
    }

    BodyState pose()
    {
        poseBody();
        if (m_cues[0].weight > 0 || m_cues[1].weight > 0)
            stretchToReach();
        poseHead();
        return {m_carriage.body, {m_carriage.steps[0].footing, m_carriage.steps[1].footing}};
    }

private:
    /// Brings the bone up to date, given that `from` above it is.
    void refresh(int bone, int from)
    {
        if (bone == from)
            return;
        refresh(m_walker.m_skeleton[bone].parent, from);
        m_model.update(m_walker.m_skeleton, m_local, bone);
    }

    /// Turns the bone this far from its rest pose, whatever its parent does.
    void orient(int bone, int from, const Quaternion &turn)
    {
        refresh(bone, from);
        const Quaternion wanted = turn * m_walker.m_rest.rotations[bone];
        m_local.rotations[bone] = m_model.localRotation(m_walker.m_skeleton, m_local, bone, wanted);
        m_model.update(m_walker.m_skeleton, m_local, bone);
    }

    Quaternion stretched(const Eigen::Array3d &share) const
    {
        const Eigen::Array3d angles = share * m_stretch.head<3>();
        return fromRotationVector({angles.x(), 0, angles.z()}) * yaw(angles.y());
    }

    void poseBody()
    {
        m_local = m_walker.m_skeleton.rest;
        poseLegs();
        // The shoulders turn against the hips, and stay level.
        const double twist =
            shoulderTwist * m_carriage.strideRatio * (1 + m_armSwing) / 2 * std::cos(m_carriage.beat - 0.15);
        const Quaternion walking = fromRotationVector(m_carriage.lean) * yaw(twist + m_attention);
        int below = m_body.hips;
        double count = 0;
        for (const int bone : m_walker.m_back) {
            const double share = ++count / static_cast<double>(m_walker.m_back.size());
            m_chest = stretched(pelvisShare + share * (1 - pelvisShare)) *
                      m_carriage.hipsTurn.slerp(std::sqrt(share), walking);
            orient(bone, std::exchange(below, bone), m_chest);
        }
        refresh(m_body.head, m_body.chest);
        poseArm(0);
        poseArm(1);
    }

    void poseLegs()
    {
        const Legwork &legwork = m_walker.m_legwork;
        const double length = legwork.planter().leg(0).length;
        Carriage moved = m_carriage;
        moved.hipsTurn = stretched(pelvisShare) * moved.hipsTurn;
        moved.hips += m_shift;
        // The knees give as the pelvis leaves its plan, so that they are not pulled straight.
        const double strain = m_shift.norm() + 0.03 * length * m_stretch.head<3>().matrix().norm();
        moved.hips.y() -= length * m_stretch[3] + strain * (0.45 * moved.strideRatio + strain / length);
        moved.hips.y() -= std::clamp(legwork.dropFor(moved, lastBend), 0.0, length / 4);

        const ModelPose &rest = m_walker.m_rest;
        m_local.translations[m_body.hips] +=
            rest.toParent(m_walker.m_skeleton, m_body.hips) * (moved.hips - rest.positions[m_body.hips]);
        orient(m_body.hips, noBone, moved.hipsTurn);
        for (int side = 0; side < 2; ++side) {
            const Leg &leg = legwork.planter().leg(side);
            const Carriage::Step &step = moved.steps[side];
            // The knee starts out pointing ahead, however the pelvis is turned.
            orient(leg.joints.upper, m_body.hips, Quaternion::Identity());

            legwork.foot(side).setToes(step.pose, m_local);
            legwork.planter().plant(m_walker.m_skeleton, side, step.target, m_local, m_model);
        }
    }

    Vector3 shoulderToCue(int side) const { return m_cues[side].place - m_model.positions[m_body.arms[side].upper]; }

    void poseArm(int side)
    {
        // An arm goes back as its leg goes forward, and the forearm follows a little later.
        const double sweep = std::min(3.5, m_armSwing * m_carriage.strideRatio * std::sqrt(m_carriage.strideRatio));
        const double running = m_carriage.running;
        const double beat = m_carriage.beat + (side == 0 ? std::numbers::pi : 0);

        const Arm::Swing swing{
            m_chest.conjugate() * -Vector3::UnitY(),
            armSweep * sweep * (1 + runningSweep * running) * (std::cos(beat) - 0.35 - 0.2 * running) -
                restingElbow / 4,
            restingElbow + runningElbow * running + elbowSweep * sweep * (1.1 + std::cos(beat - 0.4))};

        const Limb &joints = m_body.arms[side];
        refresh(joints.upper, m_body.chest);
        const Arm::Turns rotations =
            m_walker.m_arms[side].pose(swing, m_chest.conjugate() * shoulderToCue(side), m_cues[side].weight);
        orient(joints.upper, m_body.chest, m_chest * rotations.upper);
        orient(joints.middle, joints.upper, m_chest * rotations.fore);
        refresh(joints.end, joints.middle);
    }

    /// How hard the trunk tries for a hand's cue: not at all for one that is hopeless, at which the arm only points.
    double effortFor(int side) const
    {
        const Arm &arm = m_walker.m_arms[side];
        const Vector3 away = shoulderToCue(side) / arm.length();
        // Straight across the body, it could twist either way.
        const Vector3 way = kinematics::directionOr(away, Vector3::Zero());
        const double blocked = ease(side == 0 ? -way.x() : way.x(), 0, 0.5) * ease(way.z(), 0.5, -0.05);
        return m_cues[side].weight * (1 - blocked) * arm.access(shoulderToCue(side)) *
               ease(onGround(away).norm(), 2.9, 1.3) * ease(away.y(), 2, 1) * ease(away.y(), -4.5, -3);
    }

    /// A damped step that brings the shoulder towards being `allowed` from its cue.
    Stretch stepTowards(int side, double allowed) const
    {
        const double length = m_walker.m_arms[side].length();
        const Vector3 away = shoulderToCue(side);
        const double excess = std::max(0.0, away.norm() - allowed) / length;
        const Vector3 way = kinematics::directionOr(away, Vector3::Zero());
        const Vector3 lever = m_model.positions[m_body.arms[side].upper] - m_model.positions[m_body.hips];
        const Vector3 torque = lever.cross(way) / length;
        const Stretch gain{0.7 * torque.x(), torque.dot(m_chest * Vector3::UnitY()), 0.6 * torque.z(),
                           -way.y() * m_walker.m_legwork.planter().leg(0).length / length};
        // It starts gently, and never goes far in one step.
        const double wanted = 0.2 * std::tanh(excess * excess / (excess + 0.05) / 0.2);
        return readiness * gain * wanted / ((readiness * gain.square()).sum() + 0.5);
    }

    void stretchToReach()
    {
        std::array<double, 2> efforts{};
        std::array<double, 2> allowed{};
        bool isNeeded = false;
        for (int side = 0; side < 2; ++side) {
            const double easy = easyReach * m_walker.m_arms[side].length();
            const double distance = std::max(easy, shoulderToCue(side).norm());
            efforts[side] = effortFor(side);
            allowed[side] = std::lerp(distance, easy, efforts[side]);
            isNeeded = isNeeded || (efforts[side] > 0 && distance > easy);
        }

        const Vector3 balanced = centreOfMass(m_body, m_model.positions);
        // A twist for one hand takes the other away, and a deep crouch cannot stride.
        const Stretch share =
            std::max(efforts[0], efforts[1]) * Stretch(1, 1 - 0.7 * m_cues[0].weight * m_cues[1].weight, 1,
                                                       1 - 0.5 * std::min(1.0, m_carriage.strideRatio));
        for (int step = 0; isNeeded && step < stretchSteps; ++step) {
            const Stretch change = efforts[0] * stepTowards(0, allowed[0]) + efforts[1] * stepTowards(1, allowed[1]);
            m_stretch = (m_stretch + change / std::max(1.0, efforts[0] + efforts[1]))
                            .max(share * leastStretch)
                            .min(share * mostStretch);
            const Vector3 room(-tiltRoom * std::tanh(3 * m_stretch[2]), 0, bowRoom * std::tanh(3 * m_stretch[0]));
            m_shift += onGround(balanced + m_walker.m_legwork.planter().leg(0).length * room -
                                centreOfMass(m_body, m_model.positions));
            poseBody();
        }
    }

    void poseHead()
    {
        // Left to itself it stays level, goes partly with a bow, and leads a turn.
        const Quaternion idle = stretched(Eigen::Array3d::Constant(0.6)) * yaw(0.7 * std::tanh(m_carriage.turning));
        Quaternion head = idle;
        // Turning moves the eyes, so it aims twice.
        for (int pass = m_cues[2].weight > 0 ? 2 : 0; pass >= 0; --pass) {
            orient(m_body.neck, m_body.chest, m_chest.slerp(0.45, head));
            orient(m_body.head, m_body.neck, head);
            if (pass == 0)
                break;
            const Vector3 eyes =
                m_model.positions[m_body.head] + head * Vector3(0, eyeHeight * m_walker.m_arms[0].length(), 0);
            const Gaze gaze(m_chest.conjugate() * (m_cues[2].place - eyes));
            head = idle.slerp(m_cues[2].weight * gaze.interest, m_chest * gaze.turn());
        }
    }

    const Walker &m_walker;
    const HumanoidMap &m_body;
    Carriage m_carriage;
    double m_armSwing;
    Cues m_cues;
    /// Radians that the chest turns with the head.
    double m_attention = 0;
    Stretch m_stretch = Stretch::Zero();
    /// How far the pelvis moves to keep the weight where it was planned.
    Vector3 m_shift = Vector3::Zero();
    Quaternion m_chest = Quaternion::Identity();
    Pose &m_local;
    ModelPose &m_model;
};

Walker::Walker(Skeleton skeleton, Style style, Course course)
    : m_skeleton(std::move(skeleton)),
      m_rest(m_skeleton, m_skeleton.rest),
      m_legwork(m_skeleton, std::move(style), std::move(course)),
      m_arms{Arm(m_skeleton.humanoid.arms[0], 0, m_rest.positions),
             Arm(m_skeleton.humanoid.arms[1], 1, m_rest.positions)}
{
    for (int bone = m_skeleton.humanoid.spine; bone <= m_skeleton.humanoid.chest; ++bone) {
        if (m_skeleton[bone].isJoint() && isWithin(m_skeleton, m_skeleton.humanoid.chest, bone))
            m_back.push_back(bone);
    }
}

BodyState Walker::pose(double time, const Cues &cues, Pose &pose, ModelPose &scratch) const
{
    return Poser(*this, time, cues, pose, scratch).pose();
}

} // namespace marey::animation
