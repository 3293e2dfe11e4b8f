#pragma once

#include "model/animation/Geometry.h"

#include <QString>

#include <array>

namespace marey::animation {

enum class Side { None, Left, Right };

/// An arm or a leg, by its joints. Twist joints and helpers may lie between them.
struct Limb {
    /// The upper arm, which starts at the shoulder, or the thigh, which starts at the hip.
    int upper = noBone;
    /// The elbow or the knee.
    int middle = noBone;
    /// The wrist or the ankle. Where the skeleton has no joint there, it is a tip.
    int end = noBone;
    /// The ball of a foot, where the toes start.
    int ball = noBone;

    bool isWhole() const { return upper != noBone && middle != noBone && end != noBone; }
    /// From `upper` to `end` when stretched. The limb must be whole.
    double length(const Positions &pose) const;
    bool operator==(const Limb &) const = default;
};

/// Joints in a row, from the body outwards. Those that a skeleton lacks are last.
template <std::size_t Count>
struct JointRow : std::array<int, Count> {
    JointRow() { this->fill(noBone); }
};
/// From the thumb to the little finger.
using Fingers = std::array<JointRow<3>, 5>;

/// Which point of a skeleton is which part of a human. Any may be noBone.
struct HumanoidMap {
    /// Carries the legs and the trunk.
    int hips = noBone;
    /// The lowest joint of the back.
    int spine = noBone;
    /// Carries the arms.
    int chest = noBone;
    int neck = noBone;
    int head = noBone;
    /// The left, then the right.
    std::array<Limb, 2> arms;
    std::array<Limb, 2> legs;
    std::array<int, 2> clavicles{noBone, noBone};
    std::array<Fingers, 2> fingers;
    /// The joints between the spine and the chest, and those between the neck and the head.
    JointRow<8> back;
    JointRow<2> upperNeck;

    bool hasArms() const { return arms[0].isWhole() && arms[1].isWhole(); }
    bool hasLegs() const { return legs[0].isWhole() && legs[1].isWhole(); }
    bool operator==(const HumanoidMap &) const = default;
};

/// One of a HumanoidMap's members, under its name in a joint's `part` property: "left knee".
struct NamedPart {
    QString name;
    int *bone = nullptr;
    /// Many humanoids lack it: it is a clavicle, a finger's joint, or a further joint of the back or the neck.
    bool isDetail = false;
};

/// Every part. The pointers are into `body`.
std::vector<NamedPart> partsOf(HumanoidMap &body);

/// The joints that it has from the hips to the chest, and those above the chest up to the head.
std::vector<int> trunkOf(const HumanoidMap &body);
std::vector<int> neckOf(const HumanoidMap &body);

/// Halfway between where the two limbs start.
Vector3 between(const std::array<Limb, 2> &limbs, const Positions &pose);

/// The way that a body with legs faces, square to the line of its hips.
double headingOf(const HumanoidMap &body, const Positions &pose);

/// The same by the hips and the shoulders together, which swing against each other. It has zero length for a body that
/// lies on its side or has neither, and unit length for one that stands square.
Vector3 forwardOf(const HumanoidMap &body, const Positions &pose);
/// The height from sole to crown when standing, measured along the bones and so alike in any pose. Zero without legs
/// or poses.
double stature(const HumanoidMap &body, PositionFrames poses);

} // namespace marey::animation
