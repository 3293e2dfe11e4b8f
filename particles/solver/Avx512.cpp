#include "particles/solver/Kernel.h"

#ifdef __x86_64__
namespace marey::particles {

// Flattening leaves no AVX-512 copy of a shared inline function for the linker to give to other callers.
[[gnu::flatten]] void solveAvx512(const Step &step, const Overrides &overrides, Block &block, const Block &next)
{
    solve<Float16>(step, overrides, block, next);
}

} // namespace marey::particles
#endif
