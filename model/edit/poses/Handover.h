#pragma once

#include "model/edit/keys/Keys.h"

namespace marey::edit {

/// Keys for the frame at which one thing takes over a node's motion from another.

/// Has a weight take this value from `time` on, until its next key, and keep what it had before.
scene::Scene stepTo(const scene::Scene &scene, const eval::Context &context, const ChannelRef &weight, double time,
                    double value);

/// Keys channels with the values that they have, and sets handles so that neither this key nor later ones change the
/// motion before it. Captured channels are passed over, since their keys are local.
scene::Scene sealKeys(const scene::Scene &scene, const eval::Context &context, const std::vector<ChannelRef> &channels,
                      double time);

} // namespace marey::edit
