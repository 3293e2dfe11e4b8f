#include "particles/solver/Kernel.h"

namespace marey::particles {

[[gnu::flatten]] void solveBaseline(const Step &step, const Overrides &overrides, Block &block)
{
    Kernel<Float4>(step, overrides, block).run();
}

} // namespace marey::particles
