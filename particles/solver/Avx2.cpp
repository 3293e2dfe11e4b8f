#include "particles/solver/Kernel.h"
#include "particles/springs/SpringKernel.h"

#ifdef __x86_64__
namespace marey::particles {

// Flattening leaves no AVX2 copy of a shared inline function for the linker to give to other callers.
[[gnu::flatten]] void solveAvx2(const Step &step, const Overrides &overrides, Block &block, const Block &next)
{
    solve<Float8>(step, overrides, block, next);
}

[[gnu::flatten]] void solveSpringsAvx2(const SpringPass &pass)
{
    solveSprings<Double4, Double2, double>(pass);
}

} // namespace marey::particles
#endif
