#include "model/animation/HumanoidMap.h"

namespace marey::animation {

namespace {

/// As shares of an adult's height: from the ankle to the hip joint, and from there to the shoulder joint.
constexpr double legShare = 0.49;
constexpr double trunkShare = 0.275;

} // namespace

double Limb::length(const Positions &pose) const
{
    return (pose[middle] - pose[upper]).norm() + (pose[end] - pose[middle]).norm();
}

std::vector<NamedPart> partsOf(HumanoidMap &body)
{
    std::vector<NamedPart> parts{{"hips", &body.hips},
                                 {"spine", &body.spine},
                                 {"chest", &body.chest},
                                 {"neck", &body.neck},
                                 {"head", &body.head}};
    for (int side = 0; side < 2; ++side) {
        const auto add = [&](const char *name, int &bone) {
            parts.push_back({QString(side == 0 ? "left " : "right ") + name, &bone});
        };
        add("upper arm", body.arms[side].upper);
        add("forearm", body.arms[side].middle);
        add("hand", body.arms[side].end);
        add("thigh", body.legs[side].upper);
        add("knee", body.legs[side].middle);
        add("ankle", body.legs[side].end);
        add("ball", body.legs[side].ball);
    }
    return parts;
}

Vector3 between(const std::array<Limb, 2> &limbs, const Positions &pose)
{
    return (pose[limbs[0].upper] + pose[limbs[1].upper]) / 2;
}

double headingOf(const HumanoidMap &body, const Positions &pose)
{
    return headingOf((pose[body.legs[0].upper] - pose[body.legs[1].upper]).cross(Vector3::UnitY()));
}

double stature(const HumanoidMap &body, PositionFrames poses)
{
    if (!body.hasLegs() || poses.empty())
        return 0;
    std::vector<double> heights;
    for (const Positions &pose : poses) {
        const double leg = (body.legs[0].length(pose) + body.legs[1].length(pose)) / 2;
        const double trunk =
            body.hasArms() ? (between(body.arms, pose) - between(body.legs, pose)).norm() : leg * trunkShare / legShare;
        heights.push_back((leg + trunk) / (legShare + trunkShare));
    }
    // Bending the back only ever shortens the trunk.
    return quantile(std::move(heights), 0.75);
}

} // namespace marey::animation
