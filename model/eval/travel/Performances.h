#pragma once

#include "model/eval/Figure.h"
#include "model/motion/Performance.h"

namespace marey::eval {

/// A performance as a character gives it.
struct Role {
    /// Null for a character that only plays its strips, one at a time.
    std::shared_ptr<const motion::Performance> performance;
    /// The scene's time at the performance's time zero.
    double delay = 0;
    /// It goes along the character's path by itself, in the path node's axes.
    bool walks = false;
};

/// Whether the node is a character that may have a performance. It is quick to tell.
bool mayPerform(const scene::Scene &scene, int index);

/// What the character does: walks by rule, walks its clip along a path, or plays strips that fade or line up. It is
/// planned once for the same inputs. A failure says why it cannot; it then plays its strips plainly.
scene::Result<Role> roleOf(const scene::Scene &scene, const scene::Catalog &catalog, int character,
                           const Figure &figure);

} // namespace marey::eval
