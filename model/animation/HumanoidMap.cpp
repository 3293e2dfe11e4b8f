#include "model/animation/HumanoidMap.h"

namespace marey::animation {

namespace {

/// As shares of an adult's height: from the ankle to the hip joint, and from there to the shoulder joint.
constexpr double legShare = 0.49;
constexpr double trunkShare = 0.275;

/// In the order of partsOf.
QStringList partNames()
{
    const HumanoidMap body;
    QStringList names{"hips", "spine", "chest", "neck", "head"};
    const auto addRow = [&](const QString &name, std::size_t first, std::size_t count) {
        for (std::size_t at = 0; at < count; ++at)
            names << name + ' ' + QString::number(first + at);
    };
    const QStringList sides{"left ", "right "};
    for (const QString &side : sides) {
        for (const char *part : {"upper arm", "forearm", "hand", "thigh", "knee", "ankle", "ball"})
            names << side + part;
    }
    addRow("spine", 2, body.back.size());
    addRow("neck", 2, body.upperNeck.size());
    for (const QString &side : sides) {
        names << side + "clavicle";
        for (const char *finger : {"thumb", "index", "middle", "ring", "little"})
            addRow(side + finger, 1, body.fingers[0][0].size());
    }
    return names;
}

} // namespace

double Limb::length(const Positions &pose) const
{
    return (pose[middle] - pose[upper]).norm() + (pose[end] - pose[middle]).norm();
}

std::vector<NamedPart> partsOf(HumanoidMap &body)
{
    static const QStringList names = partNames();
    std::vector<NamedPart> parts;
    parts.reserve(names.size());
    const auto add = [&](int &bone, bool isDetail = false) {
        parts.push_back({names[std::ssize(parts)], &bone, isDetail});
    };
    const auto addRow = [&](auto &row) { std::ranges::for_each(row, [&](int &bone) { add(bone, true); }); };
    for (int *bone : {&body.hips, &body.spine, &body.chest, &body.neck, &body.head})
        add(*bone);
    for (int side = 0; side < 2; ++side) {
        Limb &arm = body.arms[side];
        Limb &leg = body.legs[side];
        for (int *bone : {&arm.upper, &arm.middle, &arm.end, &leg.upper, &leg.middle, &leg.end, &leg.ball})
            add(*bone);
    }
    addRow(body.back);
    addRow(body.upperNeck);
    for (int side = 0; side < 2; ++side) {
        add(body.clavicles[side], true);
        std::ranges::for_each(body.fingers[side], addRow);
    }
    return parts;
}

std::vector<int> trunkOf(const HumanoidMap &body)
{
    std::vector<int> joints{body.hips, body.spine};
    std::ranges::copy(body.back, std::back_inserter(joints));
    joints.push_back(body.chest);
    std::erase(joints, noBone);
    return joints;
}

std::vector<int> neckOf(const HumanoidMap &body)
{
    std::vector<int> joints{body.neck, body.upperNeck[0], body.upperNeck[1], body.head};
    std::erase(joints, noBone);
    return joints;
}

Vector3 between(const std::array<Limb, 2> &limbs, const Positions &pose)
{
    return (pose[limbs[0].upper] + pose[limbs[1].upper]) / 2;
}

double headingOf(const HumanoidMap &body, const Positions &pose)
{
    return headingOf((pose[body.legs[0].upper] - pose[body.legs[1].upper]).cross(Vector3::UnitY()));
}

Vector3 forwardOf(const HumanoidMap &body, const Positions &pose)
{
    Vector3 left = Vector3::Zero();
    for (const std::array<Limb, 2> *limbs : {&body.legs, &body.arms}) {
        if ((*limbs)[0].upper != noBone && (*limbs)[1].upper != noBone)
            left += (pose[(*limbs)[0].upper] - pose[(*limbs)[1].upper]).normalized();
    }
    return left.normalized().cross(Vector3::UnitY());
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
