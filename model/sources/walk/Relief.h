#pragma once

#include "model/animation/Geometry.h"

namespace marey::animation {

/// The lie of the land along a course, at each of its samples.
struct Relief {
    /// `places` are on the ground, `rate` to the second. `size` is the body's against an adult's.
    Relief(std::span<const Vector3> places, double rate, double size);

    /// Metres up for each along, over about a stride.
    std::vector<double> slopes;
    /// From 0 on smooth ground to 1 on a flight of stairs.
    std::vector<double> stairs;
    /// Metres a cycle that put each step on a tread, with `stairs` as a factor.
    std::vector<double> strides;
};

} // namespace marey::animation
