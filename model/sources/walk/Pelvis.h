#pragma once

#include "model/animation/Smooth.h"
#include "model/contacts/Planter.h"

namespace marey::animation {

/// How far the legs would have the pelvis come down at one instant, in metres.
struct Bearing {
    /// A leg that has this length in its gait, and may stretch to `reach`. `support` is 1 while it bears weight, and 0
    /// in the air.
    void add(const Leg &leg, const Vector3 &hip, const Vector3 &ankle, double length, double reach, double support);

    /// The weighted sum of what would keep each knee's bend, and that of the weights.
    double wanted = 0;
    double weight = 0;
    /// Any less, and a foot is out of reach.
    double least = -std::numeric_limits<double>::infinity();
};

/// How far the pelvis comes down at each sample, smoothly over `radius` of them. It may also rise.
std::vector<double> pelvisDrops(std::span<const Bearing> bearings, int radius, Ends ends = Ends::Hold);

} // namespace marey::animation
