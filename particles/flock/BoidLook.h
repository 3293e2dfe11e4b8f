#pragma once

#include "particles/flock/NeighborGrid.h"

#include <marey/plugin/ParticleSystem.h>

namespace marey::particles {

/// The values of a flock's `shape`.
QStringList boidShapes();
/// Each boid as a few spheres, heading the way that it moves, and beating its wings or tail in its own time.
void drawBoids(std::span<const Boid> boids, double time, const plugin::NodeView &node, plugin::Picture &picture);

} // namespace marey::particles
