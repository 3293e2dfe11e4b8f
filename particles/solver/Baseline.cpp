#include "particles/solver/Kernel.h"
#include "particles/springs/SpringKernel.h"

namespace marey::particles {

[[gnu::flatten]] void solveBaseline(const Step &step, const Overrides &overrides, Block &block, const Block &next)
{
    solve<Float4>(step, overrides, block, next);
}

[[gnu::flatten]] void solveSpringsBaseline(const SpringPass &pass)
{
    solveSprings<Double2, double>(pass);
}

} // namespace marey::particles
