#pragma once

#include "model/contacts/RootMotion.h"
#include "model/eval/Context.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// Edits that make a game's clips. Each fails, saying why, if `id` is no character or lacks what it needs. A retargeted
/// motion is first kept as a clip.

struct MadeLoop {
    scene::Scene scene;
    /// Metres a second, and seconds.
    double speed = 0;
    double duration = 0;
};

/// Replaces the character's motion with its best cycle as an animation::GameCycle, closed in pose and velocity,
/// levelled, at the origin, and named as a loop. With `fps` it is stretched to whole frames at that rate, which the
/// scene takes. If no other node plays a clip, the animation becomes that long.
Result<MadeLoop> makeLoop(const scene::Scene &scene, const eval::Context &context, const NodeId &id, bool inPlace,
                          std::optional<double> fps = {});

/// Moves the travel and the heading of these clips of its library, or of all that it plays if none is named. For
/// Root::Ground, a joint called "root" is added if there is none on the floor. It needs hips, but no cycle.
Result<scene::Scene> moveRoot(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                              animation::Root root, std::vector<ClipId> clips = {});

} // namespace marey::edit
