#pragma once

#include "model/animation/Geometry.h"
#include "model/base/Timing.h"

namespace marey::animation {

/// One foot in both motions of a fade, at evenly spaced times. Each array has the outgoing motion's and then the
/// incoming one's.
struct FootInFade {
    struct Sample {
        /// Of the ball.
        std::array<Vector3, 2> places;
        std::array<bool, 2> isPlanted{};

        /// From each motion's hips to the blended ones, over the ground.
        std::array<Vector3, 2> carried;
    };

    std::vector<Sample> samples;
    double legLength = 1;
};

/// How a foot goes from one motion to the other. It keeps the contacts of the first until it next swings, or takes a
/// step for the purpose, and comes down in those of the second. A contact is moved as a whole, to stay under the
/// blended hips.
struct FootChange {
    /// Plans both feet together, so that one stays down. `seconds` is the fade's length.
    static std::array<FootChange, 2> plan(const std::array<FootInFade, 2> &feet, double seconds);

    /// The incoming motion's share in the foot, at this share of the fade.
    double weight(double share) const;

    /// The shares of the fade in which it changes.
    Interval when{0, 1};
    /// By sample: what is added to the blend of its two places, and whether it is then on the ground.
    std::vector<Vector3> detours;
    std::vector<bool> isPlanted;
};

} // namespace marey::animation
