#pragma once

#include "particles/forces/Forces.h"
#include "particles/solver/Block.h"
#include "particles/solver/Integrators.h"

namespace marey::particles {

/// What is the same for every particle in one step.
struct Step {
    Integrator integrator = Integrator::SemiImplicit;
    /// The system's fixed step, and the part of it that is taken now.
    float fixed = 0;
    float duration = 0;
    float radius = 0;
    Material material;
    Forces forces;
    std::span<const Collider> colliders;
};

/// Columns that take the place of a Step's numbers, each of a Block's capacity, or null.
struct Overrides {
    const float *durations = nullptr;
    const float *radii = nullptr;
};

using Solver = void (*)(const Step &, const Overrides &, Block &);

/// The one kernel, built three ways.
void solveScalar(const Step &step, const Overrides &overrides, Block &block);
void solveBaseline(const Step &step, const Overrides &overrides, Block &block);
void solveAvx2(const Step &step, const Overrides &overrides, Block &block);

/// The fastest that this processor can run, unless MAREY_SIMD is `scalar` or `baseline`.
Solver chooseSolver();

} // namespace marey::particles
