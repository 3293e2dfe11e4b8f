#pragma once

#include "model/humanoid/ReferencePose.h"

namespace marey::animation {

/// What a skeleton does not say of a body, against an average adult.
struct Build {
    bool operator==(const Build &) const = default;

    double girth = 1;
    double head = 1;
};

/// The masses of a human body round a skeleton in its reference pose, for a mannequin to be made of.
struct Physique {
    /// An ellipsoid swept from one end to the other, along which its radii change.
    struct Mass {
        bool operator==(const Mass &) const = default;

        int bone = 0;
        std::array<Vector3, 2> ends;
        std::array<Vector3, 2> radii;
        /// Radians about Z by which the axes of its radii are turned.
        double tilt = 0;
    };

    /// Wide enough for the limbs to stand clear of the trunk and of each other.
    static constexpr ReferencePose::Spread spread{kinematics::toRadians(35), kinematics::toRadians(7)};

    /// `pose` is the skeleton's reference pose with that spread.
    Physique(const Skeleton &skeleton, const Positions &pose, Build build);
    bool operator==(const Physique &) const = default;

    std::vector<Mass> masses;
    /// Its stature, against an adult's.
    double size = 1;
};

} // namespace marey::animation
