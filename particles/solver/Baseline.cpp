#include "particles/solver/Kernel.h"

namespace marey::particles {

[[gnu::flatten]] void solveBaseline(const Step &step, const Overrides &overrides, Block &block)
{
    solve<Float4>(step, overrides, block);
}

} // namespace marey::particles
