#include "particles/solver/Kernel.h"

namespace marey::particles {

[[gnu::flatten]] void solveScalar(const Step &step, const Overrides &overrides, Block &block, const Block &next)
{
    solve<float>(step, overrides, block, next);
}

} // namespace marey::particles
