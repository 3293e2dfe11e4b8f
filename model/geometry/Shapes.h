#pragma once

#include "model/geometry/Mesh.h"

/// Unit-sized shapes about the origin, with Y as their axis. `resolution` is the number of steps round, at least 3.
namespace marey::geometry {

/// Radius 1.
Mesh sphere(int resolution);
/// From -1 to 1 on each axis.
Mesh box();
/// Radius 1, from y = -1 to 1, closed.
Mesh cylinder(int resolution);
/// A base of radius 1 at y = -1, and the apex at y = 1.
Mesh cone(int resolution);
/// Radius 0.5, from y = -1 to 1 with its round ends.
Mesh capsule(int resolution);
/// A ring of radius 1 in the XZ plane.
Mesh torus(int resolution, double tubeRadius);
/// From -1 to 1 in X and Z, facing up.
Mesh plane(int resolution);

} // namespace marey::geometry
