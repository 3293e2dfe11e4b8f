#pragma once

#include "model/animation/Motion.h"

namespace marey::animation {

/// Where a take stands upright, on both feet and with its arms down, and does nothing.
struct Idles {
    /// The body must have legs.
    Idles(const Skeleton &skeleton, const Motion &motion);

    std::vector<FrameRange> stretches;
    /// The part of one that is best to repeat, and how much it stirs, from 0 up to about 1.
    std::optional<FrameRange> calmest;
    double stir = 0;
};

} // namespace marey::animation
