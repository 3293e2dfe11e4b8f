#pragma once

#include <functional>

namespace marey::animation {

/// How a walker walks, against time. Any thread may call the functions.
struct Style {
    using Function = std::function<double(double time)>;

    /// Against the size of its rig.
    Function size;
    /// Each against an ordinary walk.
    Function stride;
    Function stepHeight;
    Function bounce;
    Function armSwing;
    /// Radians added to its heading.
    Function turn;
};

} // namespace marey::animation
