#pragma once

#include "particles/colliders/ColliderSet.h"
#include "particles/forces/ForceSet.h"
#include "particles/solver/Solver.h"

#include <memory>

namespace marey::particles {

/// One step of an emitter with all that it asks of the host, so that any thread can take it later, for any block.
class Stage
{
public:
    /// `step` lacks the fields and the colliders.
    Stage(plugin::SimulationHost &host, double from, double to, const Step &step, float endSize);
    Stage(const Stage &) = delete;
    Stage &operator=(const Stage &) = delete;

    /// Takes each of the stages in turn, while the block is in the cache.
    static void take(std::span<const std::unique_ptr<Stage>> stages, Solver solver, Block &block, const Block &next);
    /// Notes whether it does to a particle just what that one did.
    void follow(const Stage &before);

private:
    bool treatsAllAlike(const Block &block) const;
    void advance(Solver solver, Block &block, const Block &next) const;
    /// Returns whether that moved nothing.
    bool advanceFromRest(Solver solver, Block &block, const Block &next) const;

    double m_from;
    double m_to;
    ColliderSet m_colliders;
    ForceSet m_forces;
    Step m_step;
    float m_endSize;
    bool m_repeats = false;
};

} // namespace marey::particles
