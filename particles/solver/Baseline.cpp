#include "particles/solver/Kernel.h"

namespace marey::particles {

[[gnu::flatten]] void solveBaseline(const Step &step, const Overrides &overrides, Block &block, const Block &next)
{
    solve<Float4>(step, overrides, block, next);
}

} // namespace marey::particles
