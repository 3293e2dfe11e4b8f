#include "particles/solver/Kernel.h"

namespace marey::particles {

[[gnu::flatten]] void solveScalar(const Step &step, const Overrides &overrides, Block &block)
{
    Kernel<float>(step, overrides, block).run();
}

} // namespace marey::particles
