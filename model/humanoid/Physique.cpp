#include "model/humanoid/Physique.h"

namespace marey::animation {

using kinematics::directionOr;

namespace {

/// Every length here is in metres for an adult of this height.
constexpr double adultStature = 1.75;

/// The trunk's half width and half depth, and how far it bulges forwards, at a share of the way from the hip joints to
/// the shoulder joints.
struct Section {
    double share;
    double width;
    double depth;
    double forward;
};
constexpr std::array<Section, 5> trunkSections{{{0.04, 0.15, 0.108, -0.012},
                                                {0.2, 0.14, 0.1, 0},
                                                {0.4, 0.128, 0.094, 0.008},
                                                {0.72, 0.152, 0.112, 0.012},
                                                {0.94, 0.16, 0.088, 0}}};

class Sculptor
{
public:
    Sculptor(const Skeleton &skeleton, const Positions &pose, Build build, Physique &made)
        : m_skeleton(skeleton),
          m_body(skeleton.humanoid),
          m_pose(pose),
          m_size(made.size),
          m_thick(made.size * build.girth),
          m_head(made.size * build.head),
          m_masses(made.masses)
    {}

    void addTrunk()
    {
        const Vector3 hips = between(m_body.legs, m_pose);
        const Vector3 shoulders = between(m_body.arms, m_pose);
        const double shoulderShare = (m_pose[m_body.arms[0].upper] - shoulders).norm() / (0.18 * m_size);
        constexpr int steps = 12;
        const auto sectionAt = [&](int step) {
            const double share =
                std::lerp(trunkSections.front().share, trunkSections.back().share, step / double{steps});
            const auto *above = std::ranges::lower_bound(trunkSections.begin() + 1, trunkSections.end() - 1, share, {},
                                                         &Section::share);
            const auto mixed = [&](double Section::*part) {
                return std::lerp((above - 1)->*part, above->*part,
                                 (share - (above - 1)->share) / (above->share - (above - 1)->share));
            };
            const double broad = std::lerp(1, std::clamp(shoulderShare, 0.8, 1.5), share);
            return std::pair(
                Vector3(hips + share * (shoulders - hips) + m_thick * mixed(&Section::forward) * Vector3::UnitZ()),
                Vector3(m_thick * broad * mixed(&Section::width), m_size * 0.085, m_thick * mixed(&Section::depth)));
        };
        for (int step = 0; step < steps; ++step) {
            const auto [from, fromRadii] = sectionAt(step);
            const auto [to, toRadii] = sectionAt(step + 1);
            m_masses.push_back({backBoneAt((from.y() + to.y()) / 2), {from, to}, {fromRadii, toRadii}});
        }
    }

    void addHead()
    {
        const Vector3 shoulders = between(m_body.arms, m_pose);
        const int neck = m_body.neck != noBone ? m_body.neck : backBoneAt(shoulders.y());
        const int head = m_body.head != noBone ? m_body.head : neck;
        Vector3 centre = m_pose[head] + m_head * Vector3(0, 0.075, 0.012);
        centre.y() = std::clamp(centre.y(), shoulders.y() + 0.1 * m_size + 0.1 * m_head,
                                shoulders.y() + 0.125 * m_size + 0.1 * m_head);
        const auto at = [&](double y, double z) { return Vector3(centre + m_head * Vector3(0, y, z)); };
        addLimb(neck, shoulders, 0.06, at(-0.06, -0.018), 0.047);
        m_masses.push_back({head,
                            {at(0.02, -0.012), at(0.015, 0.01)},
                            {m_head * Vector3(0.077, 0.085, 0.087), m_head * Vector3(0.075, 0.086, 0.084)}});
        m_masses.push_back({head,
                            {at(0.015, 0.01), at(-0.062, 0.042)},
                            {m_head * Vector3(0.075, 0.086, 0.084), m_head * Vector3(0.046, 0.046, 0.05)}});
    }

    void addArm(int side)
    {
        const Limb &arm = m_body.arms[side];
        const Vector3 &shoulder = m_pose[arm.upper];
        const Vector3 &elbow = m_pose[arm.middle];
        const Vector3 &wrist = m_pose[arm.end];
        const Vector3 shoulders = between(m_body.arms, m_pose);
        const int clavicle = m_body.clavicles[side] != noBone ? m_body.clavicles[side] : backBoneAt(shoulders.y());
        addLimb(clavicle, shoulders + m_size * Vector3(0, 0.035, -0.012), 0.056, mix(shoulders, shoulder, 0.85), 0.052);
        addLimb(arm.upper, shoulder, 0.054, mix(shoulder, elbow, 0.5), 0.046);
        addLimb(arm.upper, mix(shoulder, elbow, 0.5), 0.046, elbow, 0.036);
        addLimb(arm.middle, elbow, 0.036, mix(elbow, wrist, 0.28), 0.04);
        addLimb(arm.middle, mix(elbow, wrist, 0.28), 0.04, wrist, 0.025);

        const int hand = jointAt(arm.end);
        const Vector3 along = m_size * directionOr(wrist - elbow, Vector3::UnitX());
        const Vector3 front = m_size * Vector3::UnitZ();
        const double flesh = (m_size + m_thick) / 2;
        m_masses.push_back({hand,
                            {wrist + 0.045 * along, wrist + 0.135 * along},
                            {flesh * Vector3(0.04, 0.019, 0.04), flesh * Vector3(0.036, 0.014, 0.035)},
                            std::atan2(along.y(), along.x())});
        m_masses.push_back({hand,
                            {wrist + 0.03 * along + 0.022 * front, wrist + 0.085 * along + 0.066 * front},
                            {flesh * Vector3::Constant(0.018), flesh * Vector3::Constant(0.013)}});
    }

    void addLeg(int side)
    {
        const Limb &leg = m_body.legs[side];
        const Vector3 &hip = m_pose[leg.upper];
        const Vector3 &knee = m_pose[leg.middle];
        const Vector3 &ankle = m_pose[leg.end];
        const Vector3 calf = mix(knee, ankle, 0.3) - 0.01 * m_thick * Vector3::UnitZ();
        addLimb(leg.upper, hip, 0.082, mix(hip, knee, 0.4), 0.079);
        addLimb(leg.upper, mix(hip, knee, 0.4), 0.079, knee, 0.052);
        addLimb(leg.middle, knee, 0.052, calf, 0.057);
        addLimb(leg.middle, calf, 0.057, ankle + 0.01 * m_size * Vector3::UnitY(), 0.029);

        // As everywhere, a bare skeleton's lowest point is on the floor.
        Vector3 toe = ankle;
        double sole = ankle.y();
        for (int bone = leg.end; bone < std::ssize(m_skeleton) && isWithin(m_skeleton, bone, leg.end); ++bone) {
            toe = onGround(m_pose[bone] - ankle).norm() > onGround(toe - ankle).norm() ? m_pose[bone] : toe;
            sole = std::min(sole, m_pose[bone].y());
        }
        sole = std::min(sole, ankle.y() - (toe == ankle ? 0.07 : 0.04) * m_size);
        const Vector3 forward = directionOr(onGround(toe - ankle), Vector3::UnitZ());
        const double length = std::max(onGround(toe - ankle).norm(), 0.17 * m_size);
        const double flesh = (m_size + m_thick) / 2;
        const auto onSole = [&](double ahead, double height) {
            return Vector3(onGround(ankle + ahead * forward) + (sole + height * flesh) * Vector3::UnitY());
        };
        const Vector3 ball = onSole(0.68 * length, 0.023);
        const Vector3 ballRadii = flesh * Vector3(0.043, 0.023, 0.04);
        const int foot = jointAt(leg.end);
        m_masses.push_back(
            {foot, {onSole(-0.018 * m_size, 0.033), ball}, {flesh * Vector3(0.032, 0.033, 0.036), ballRadii}});
        m_masses.push_back({foot,
                            {ankle, onSole(0.45 * length, 0.03)},
                            {Vector3::Constant(0.029 * m_thick), flesh * Vector3::Constant(0.026)}});
        m_masses.push_back({leg.ball != noBone ? jointAt(leg.ball) : foot,
                            {ball, onSole(length - 0.02 * m_size, 0.016)},
                            {ballRadii, flesh * Vector3(0.034, 0.016, 0.03)}});
    }

private:
    static Vector3 mix(const Vector3 &from, const Vector3 &to, double share) { return from + share * (to - from); }
    int jointAt(int bone) const { return m_skeleton[bone].isTip() ? m_skeleton[bone].parent : bone; }

    /// The highest joint of the back that starts below this height.
    int backBoneAt(double height) const
    {
        const int hips = m_body.hips != noBone ? m_body.hips : m_body.legs[0].upper;
        for (int bone = m_body.chest; bone != noBone && !isWithin(m_skeleton, hips, bone);
             bone = m_skeleton.jointAbove(bone)) {
            // A back that starts at the hip joints would leave no pelvis.
            if (std::max(m_pose[bone].y(), between(m_body.legs, m_pose).y() + 0.09 * m_size) <= height)
                return bone;
        }
        return hips;
    }

    void addLimb(int bone, const Vector3 &from, double fromRadius, const Vector3 &to, double toRadius)
    {
        m_masses.push_back(
            {bone, {from, to}, {Vector3::Constant(m_thick * fromRadius), Vector3::Constant(m_thick * toRadius)}});
    }

    const Skeleton &m_skeleton;
    const HumanoidMap &m_body;
    const Positions &m_pose;
    /// What an adult's lengths, thicknesses and head are multiplied by.
    double m_size;
    double m_thick;
    double m_head;
    std::vector<Physique::Mass> &m_masses;
};

} // namespace

Physique::Physique(const Skeleton &skeleton, const Positions &pose, Build build)
    : size(stature(skeleton.humanoid, std::span(&pose, 1)) / adultStature)
{
    Sculptor sculptor(skeleton, pose, build, *this);
    sculptor.addTrunk();
    sculptor.addHead();
    for (int side = 0; side < 2; ++side) {
        sculptor.addArm(side);
        sculptor.addLeg(side);
    }
}

} // namespace marey::animation
