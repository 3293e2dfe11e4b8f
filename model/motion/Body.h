#pragma once

#include "model/motion/Skeleton.h"

#include <array>

namespace marey::motion {

enum class Side { None, Left, Right };

/// An arm or a leg, by its joints. Twist joints and helpers may lie between them.
struct Limb {
    /// The upper arm, which starts at the shoulder, or the thigh, which starts at the hip.
    int upper = noPoint;
    /// The elbow or the knee.
    int middle = noPoint;
    /// The wrist or the ankle. Where the rig has no joint there, it is a tip.
    int end = noPoint;
    /// The ball of a foot, where the toes start.
    int ball = noPoint;

    bool isWhole() const { return upper != noPoint && middle != noPoint && end != noPoint; }
    /// From `upper` to `end` when stretched. The limb must be whole.
    double length(const Pose &pose) const;
    bool operator==(const Limb &) const = default;
};

/// Which point of a skeleton is which part of a human. Any may be noPoint.
struct Body {
    /// Carries the legs and the trunk.
    int hips = noPoint;
    /// The lowest joint of the back.
    int spine = noPoint;
    /// Carries the arms.
    int chest = noPoint;
    int neck = noPoint;
    int head = noPoint;
    /// The left, then the right.
    std::array<Limb, 2> arms;
    std::array<Limb, 2> legs;

    bool hasArms() const { return arms[0].isWhole() && arms[1].isWhole(); }
    bool hasLegs() const { return legs[0].isWhole() && legs[1].isWhole(); }
    bool operator==(const Body &) const = default;
};

/// One of a Body's members, under its name in a joint's `part` property: "left knee".
struct NamedPart {
    QString name;
    int *point = nullptr;
};

/// Every part. The pointers are into `body`.
std::vector<NamedPart> partsOf(Body &body);

/// Halfway between where the two limbs start.
Vector3 between(const std::array<Limb, 2> &limbs, const Pose &pose);

/// The height from sole to crown when standing, measured along the bones and so alike in any pose. Zero without legs
/// or poses.
double stature(const Body &body, Poses poses);

} // namespace marey::motion
