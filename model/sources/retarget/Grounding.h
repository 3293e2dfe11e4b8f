#pragma once

#include "model/base/WorkerPool.h"
#include "model/contacts/Footwork.h"
#include "model/sources/retarget/LimbPlan.h"

namespace marey::animation::retarget {

/// What a source touches, in the character's metres and axes.
struct Holds {
    /// `scale` is from the source's metres, and `turn` from its axes. Feet that are keyed are planted only where they
    /// truly stand, and glide wherever else they are on the floor.
    Holds(const Footwork &footwork, double scale, const Quaternion &turn, bool isKeyed);

    /// Each the left's, then the right's.
    std::array<std::vector<Hold>, 2> feet;
    std::array<std::vector<Hold>, 2> hands;
    /// The knees and the seat, where they are on the floor.
    std::vector<Support> rests;
    /// Metres a frame that the ground moves under one who walks in place.
    Vector3 belt;
    /// No hand or foot of the source goes far under the floor, as over an edge or in water.
    bool staysAbove = true;
};

/// Plants the figure's soles and hands as the source's are. The pelvis first takes the height at which the limbs that
/// bear it keep their bend, and passes smoothly from one such height to the next, so that jumps keep their flight.
void ground(const Body &body, const Holds &holds, Motion &motion, WorkerPool &pool);

} // namespace marey::animation::retarget
