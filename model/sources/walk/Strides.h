#pragma once

#include "model/base/Timing.h"

#include <algorithm>
#include <cmath>

namespace marey::animation {

/// How people of any size choose their gait. Bodies move alike at the same Froude number, which is the speed squared
/// over gravity and a leg's length. Legs and strides are in metres, and speeds in metres a second.

inline constexpr double gravity = 9.81;

/// An ordinary walk's stride, in legs' lengths.
inline constexpr double ordinaryStride = 1.68;

/// Cycles a second, over the root of gravity by a leg's length: the slowest that people step, and the quickest at a
/// jog.
inline constexpr Interval cadences{0.235, 0.48};

/// The speed whose Froude number is 1.
inline double unitSpeed(double leg)
{
    return std::sqrt(gravity * leg);
}

/// Those between which a walk becomes a run.
inline Interval runningSpeeds(double leg)
{
    return {0.66 * unitSpeed(leg), 0.86 * unitSpeed(leg)};
}

/// A walker goes faster by longer steps and by quicker ones in equal parts.
inline double walkingStride(double leg, double speed)
{
    const double pace = speed / unitSpeed(leg);
    return leg * std::clamp(std::min(ordinaryStride * std::sqrt(pace / 0.47), pace / cadences.min), 0.4, 1.9);
}

/// A runner does so mostly by longer ones.
inline double runningStride(double leg, double speed)
{
    const double pace = speed / unitSpeed(leg);
    return leg * pace / (0.335 + 0.058 * pace);
}

/// The share of a cycle for which a runner's foot is down: the body goes about a leg's length meanwhile.
inline double runningStance(double leg, double stride)
{
    return std::clamp(0.9 * leg / stride, 0.15, 0.38);
}

/// How much of a runner's heel kick is left on this slope.
inline double kickShare(double slope)
{
    return 1 - 0.9 * std::tanh(3.5 * std::abs(slope));
}

} // namespace marey::animation
