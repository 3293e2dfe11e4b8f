#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

/// Edits that walk a character's capture, or make a game cycle of it. Each fails, saying why, if `id` is not a
/// character or its motion has no legs or no cycle.
namespace marey::edit {

/// Sets the character on the path node, and saves the cycle that it walks. Its own translation and rotation go, since
/// they would take it off the path. Its thighs and ankles get all three angles, which planted feet need. The animation
/// grows to hold an open path. A walker needs no capture. Warns of a path that is faster than anyone runs.
Result<scene::Scene> walkPath(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                              const NodeId &path);

struct MadeLoop {
    scene::Scene scene;
    /// Metres a second, and seconds.
    double speed = 0;
    double duration = 0;
};

/// Replaces the character's motion with its best cycle, closed in pose and velocity, levelled and facing +Z from the
/// origin. The last frame repeats the first, further on unless `inPlace`. If no other node plays a clip, the animation
/// becomes that long.
Result<MadeLoop> makeLoop(const scene::Scene &scene, const eval::Context &context, const NodeId &id, bool inPlace);

/// Takes the travel out of all that the character plays, and keeps its sway and bob. It needs hips, but no cycle.
Result<scene::Scene> putInPlace(const scene::Scene &scene, const eval::Context &context, const NodeId &id);

} // namespace marey::edit
