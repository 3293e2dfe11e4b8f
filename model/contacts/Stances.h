#pragma once

#include "model/contacts/BodyTracks.h"

namespace marey::animation {

/// When each foot is on the ground, in rising start. This is the one contact detector.
///
/// A foot is down while it rests under the body, at any height. Unless the body is in the air, some foot carries it, so
/// one that skates is down too. A foot that its own leg moves while the other stands is not, however low it keeps.
std::vector<Stance> detectStances(const BodyTracks &tracks);

/// For each foot, the frames of its stances.
std::array<FrameMask, 2> plantedFrames(const std::vector<Stance> &stances, int frameCount);

} // namespace marey::animation
