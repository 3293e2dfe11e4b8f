#pragma once

#include "model/eval/Reading.h"

#include <functional>

namespace marey::edit {

/// Changes a copy of the reading's subject, keeping its frame count.
using Rewrite = std::function<scene::Result<>(const eval::Reading &, motion::repair::Subject &)>;

/// Adds the change to the character's samples, so that keyed offsets and whatever carries the character still apply.
/// Channels that do not change keep their samples or their curves. If the motion has to be baked to one clip,
/// `rewrite` is called again, on that.
scene::Result<scene::Scene> rewriteMotion(const scene::Scene &scene, const scene::Catalog &catalog,
                                          const scene::NodeId &character, const Rewrite &rewrite,
                                          scene::Progress &progress);

} // namespace marey::edit
