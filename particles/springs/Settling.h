#pragma once

#include "particles/springs/SpringNet.h"

/// Ways to a first shape that does not burst when time starts. `step` is one that ends at time 0.
namespace marey::particles {

/// Lets the springs find their lengths against a drag that fades with each round, and leaves the masses at rest.
void settle(std::vector<PointMass> &masses, NetStep step, int rounds);

/// Folds what lies beyond an endless plane, as seen from the pins, onto the plane: it could never come back through.
/// It is laid out as nearly along `aside` as the plane allows.
void foldOntoPlanes(std::vector<PointMass> &masses, const NetStep &step, const Vec3d &aside);

} // namespace marey::particles
