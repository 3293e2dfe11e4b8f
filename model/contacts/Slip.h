#pragma once

#include "model/contacts/BodyTracks.h"

namespace marey::animation {

/// How far the foot has slipped over the ground at each frame of the stance, in metres from its first. It is the
/// movement of the point that the foot rolls or pivots on, so that neither of those counts.
Positions slipOf(const BodyTracks &tracks, const Stance &stance);

/// Metres across that slip, but no more than the foot's stillest point strays: a foot that rocks goes nowhere.
double slideOf(const BodyTracks &tracks, const Stance &stance);

} // namespace marey::animation
