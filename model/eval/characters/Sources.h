#pragma once

#include "model/animation/PoseSource.h"
#include "model/eval/Context.h"
#include "model/eval/characters/Binding.h"

namespace marey::eval {

/// The source that poses a character, and how it lies in the scene.
struct Role {
    /// Null for a character with no joints, or nothing to play.
    animation::SourcePtr source;
    /// The scene's time at the source's time zero.
    double delay = 0;
    /// It is a performance: it works poses out, where others only play a clip's numbers.
    bool performs = false;
    /// It goes along the character's path by itself, in the path node's axes.
    bool walks = false;
};

/// Whether the node is a character that may have a performance. It is quick to tell.
bool mayPerform(const scene::Scene &scene, int index);

/// Whether the node is a character on no path whose strips fade or line up. Each strip then depends on those before.
bool playsSequence(const scene::Scene &scene, int index);

/// What the character does: another's motion, a walk by rule, its clip along a path, or its strips. A plan is made once
/// for the same inputs, and duplicates that differ only by a delay share it. A failure says why it cannot perform.
Result<Role> roleOf(const scene::Scene &scene, const Context &context, int character, const Binding &binding);

/// The node's strips one after another, with cuts between them: all that is left to one that cannot perform.
Role plainRole(const scene::Scene &scene, const Context &context, int character, const Binding &binding);

} // namespace marey::eval
