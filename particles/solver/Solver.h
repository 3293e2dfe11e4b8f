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

/// `next` is the block whose turn is likely to follow. It is fetched into the cache meanwhile, but not read.
using Solver = void (*)(const Step &, const Overrides &, Block &, const Block &next);

/// The one kernel, built four ways.
void solveScalar(const Step &step, const Overrides &overrides, Block &block, const Block &next);
void solveBaseline(const Step &step, const Overrides &overrides, Block &block, const Block &next);
void solveAvx2(const Step &step, const Overrides &overrides, Block &block, const Block &next);
void solveAvx512(const Step &step, const Overrides &overrides, Block &block, const Block &next);

/// The fastest that this processor can run, unless MAREY_SIMD is `scalar`, `baseline` or `avx2`.
Solver chooseSolver();

} // namespace marey::particles
