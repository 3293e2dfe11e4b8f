#include "particles/solver/Kernel.h"

namespace marey::particles {

[[gnu::flatten]] void solveScalar(const Step &step, const Overrides &overrides, Block &block)
{
    solve<float>(step, overrides, block);
}

} // namespace marey::particles
