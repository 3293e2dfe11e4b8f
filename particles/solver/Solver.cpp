#include "particles/solver/Solver.h"

#include "particles/springs/SpringKernel.h"

#include <cstdlib>
#include <string_view>

namespace marey::particles {

Solver chooseSolver()
{
    const char *variable = std::getenv("MAREY_SIMD");
    const std::string_view wanted = variable ? variable : "";
    if (wanted == "scalar")
        return solveScalar;
#ifdef __x86_64__
    if (wanted != "baseline" && wanted != "avx2" && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw"))
        return solveAvx512;
    if (wanted != "baseline" && __builtin_cpu_supports("avx2"))
        return solveAvx2;
#endif
    return solveBaseline;
}

SpringSolver chooseSpringSolver()
{
#ifdef __x86_64__
    if (const Solver chosen = chooseSolver(); chosen == solveAvx512 || chosen == solveAvx2)
        return chosen == solveAvx2 ? solveSpringsAvx2 : solveSpringsAvx512;
#endif
    return solveSpringsBaseline;
}

} // namespace marey::particles
