#pragma once

#include "particles/math/Vec.h"
#include "particles/springs/NetLayout.h"

#include <marey/plugin/ParticleSystem.h>

#include <cstdint>

namespace marey::particles {

class ColliderSet;

struct PointMass {
    Vec3d position;
    Vec3d velocity;
};

/// Springs that are all alike.
struct SpringFamily {
    double restLength = 0;
    /// Each one's, in N/m.
    double stiffness = 0;
    /// Each one's, in N s/m.
    double damping = 0;
    /// False for springs that go slack when longer than at rest.
    bool pulls = true;
    /// They join every mass to the next, and no others. Their dampers are then solved together, and exactly.
    bool formChain = false;
};

/// What acts on one mass besides springs and colliders.
struct Load {
    /// Kilograms, above zero.
    double mass = 1;
    Vec3d acceleration;
    Vec3d airVelocity;
    /// The rate, per second, at which the mass takes on the air's velocity.
    double drag = 0;
    /// More of the same, along a unit normal only.
    double normalDrag = 0;
    Vec3d normal;
};

/// Takes a mass to `target`, at an even pace, by the end of the step.
struct Pin {
    std::uint32_t mass = 0;
    Vec3d target;
};

struct NetStep {
    double duration = 0;
    /// Substeps a second. A chain of n masses that hangs by its own weight is longer than Hooke's law says by
    /// g (n / rate)^2 / 2, however stiff it is.
    double rate = 0;
    /// In the order of the layout's families.
    std::vector<SpringFamily> springs;
    const NetLayout *layout = nullptr;
    /// It lends the threads.
    plugin::SimulationHost *host = nullptr;
    /// One for each mass.
    std::vector<Load> loads;
    /// Of two for one mass, the later holds.
    std::vector<Pin> pins;
    /// May be null.
    const ColliderSet *colliders = nullptr;
    /// How far the masses stay from colliders.
    double radius = 0;
    double friction = 0;
};

/// Extended position-based dynamics with one pass in each of many substeps. Every force is taken implicitly, so none
/// can overshoot, whatever the stiffness, mass and damping.
void advanceNet(std::vector<PointMass> &masses, const NetStep &step);

/// Why a net cannot go on, as SimulationState::advance gives it, or nothing.
QString faultOf(std::span<const PointMass> masses);
std::vector<plugin::Particle> asParticles(std::span<const PointMass> masses, double age);
std::vector<plugin::Picture::Point> asPoints(std::span<const PointMass> masses);

} // namespace marey::particles
