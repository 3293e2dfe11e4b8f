#pragma once

#include "model/contacts/BodyTracks.h"

/// What the parts of the stance detector share. Lengths and speeds are an adult's, in metres and seconds.
namespace marey::animation::detector {

/// A foot slower than the first is at rest, and one faster than the second is not even sliding.
inline constexpr double restSpeed = 0.25;
inline constexpr double slideSpeed = 0.9;
/// How far a foot may be above the other, on the same ground.
inline constexpr double unevenness = 0.04;
/// A foot that is higher over the floor stands on something, or flies.
inline constexpr double highestFloat = 0.3;
/// The extension of a leg that carries the body.
inline constexpr double standing = 0.7;

/// What a foot does in each step, with the noise taken out.
struct FootMotion {
    /// There must be a step.
    FootMotion(const BodyTracks &tracks, int side);

    /// Of its slowest point over the ground.
    std::vector<Vector3> velocities;
    std::vector<double> speeds;
    /// Its speed up or down.
    std::vector<double> climbs;
    std::vector<double> heights;
    /// It is under the body, and no faster than a slide.
    std::vector<bool> isSlow;
    /// It is also about as low as the other foot, or has a foothold of its own.
    std::vector<bool> mayBear;
    /// It is no faster than the body that stands on it, and not far above the floor or the other foot.
    std::vector<bool> mayGlide;
};

/// Whether the body falls freely around these steps, as at the top of a jump, where the feet seem to rest.
bool isInFlight(const BodyTracks &tracks, FrameRange steps);

/// Takes out of each foot's planted steps those in which its own leg moves it: steps, however low, and slides that are
/// meant. Skating comes from the body's travel, and so moves both feet alike.
void liftOwnMoves(const BodyTracks &tracks, const std::array<FootMotion, 2> &feet, std::array<FrameMask, 2> &isDown);

} // namespace marey::animation::detector
