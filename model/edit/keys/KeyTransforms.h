#pragma once

#include "model/edit/keys/Keys.h"
#include "model/eval/Context.h"

namespace marey::edit {

/// Moves the keys by some seconds, and each channel's by its own amount in value. A key that comes within rounding of a
/// frame lands exactly on it.
KeyEdit moveKeys(const scene::Scene &scene, const KeySet &keys, double seconds,
                 const std::function<double(const ChannelRef &)> &valueShift = {});

/// Stretches the keys' times away from `pivot`; a negative factor reverses them. Hand-set slopes follow.
/// A factor of zero changes nothing.
KeyEdit scaleKeyTimes(const scene::Scene &scene, const KeySet &keys, double pivot, double factor);

/// Stretches the keys' resulting values away from each channel's pivot. On a captured channel the offset is stretched
/// from zero instead, so that its zero keys stay zero.
KeyEdit scaleKeyValues(const scene::Scene &scene, const KeySet &keys,
                       const std::function<double(const ChannelRef &)> &pivot, double factor);

/// Moves each key to its nearest frame.
KeyEdit snapKeysToFrames(const scene::Scene &scene, const KeySet &keys);

/// Handles that become Aligned or Broken start from the slopes that the curve has now; any others lose their
/// weights.
scene::Scene setHandles(const scene::Scene &scene, const eval::Context &context, const KeySet &keys,
                        scene::Handles handles);

/// The earliest and the latest of some keys, of which there must be one.
Interval timeSpan(const KeySet &keys);
int countKeys(const KeySet &keys);

} // namespace marey::edit
