#pragma once

#include "model/eval/Context.h"
#include "model/eval/characters/Examination.h"

#include <functional>

namespace marey::edit {

/// Changes the examination's subject, which is passed again as it may be changed, keeping its frame count.
using Rewrite = std::function<Result<>(const eval::Examination &, animation::repair::Subject &)>;

/// Adds the change to the character's samples, so that keyed offsets and whatever carries the character still apply.
/// Channels that do not change keep their samples or their curves. If the motion has to be baked to one clip,
/// `rewrite` is called again, on that.
Result<scene::Scene> rewriteMotion(const scene::Scene &scene, const eval::Context &context, const NodeId &character,
                                   const Rewrite &rewrite, Progress &progress);

/// The character playing one new clip of all that it shows, in place of its strips and its joints' keys. A warning says
/// so.
Result<scene::Scene> bakeMotion(const scene::Scene &scene, const eval::Context &context, const NodeId &character);

} // namespace marey::edit
