#pragma once

#include "particles/springs/NetLayout.h"
#include "particles/springs/SlotColumns.h"

#include <span>

namespace marey::particles {

/// Squared metres. A spring that is shorter has no direction.
inline constexpr double noLength = 1e-24;

/// One pass over some springs of a family, in one substep.
struct SpringPass {
    enum class Kind { Damp, Pull };

    Kind kind = Kind::Damp;
    std::span<const NetLayout::Run> runs;
    VectorColumn positions;
    VectorColumn velocities;
    Column inverseMasses;
    /// The damping times the substep, or the stiffness times its square.
    double firmness = 0;
    double restLength = 0;
    /// Beyond this length, a spring pulls no harder.
    double longest = 0;
};

/// The one kernel, built for each instruction set. All give the same bits.
using SpringSolver = void (*)(const SpringPass &);
void solveSpringsBaseline(const SpringPass &pass);
void solveSpringsAvx2(const SpringPass &pass);
void solveSpringsAvx512(const SpringPass &pass);

/// As chooseSolver does.
SpringSolver chooseSpringSolver();

/// `Widths` are as for sideBySide. It takes a copy, which the compiler can see that no store to a column changes.
template <typename... Widths>
MAREY_INLINE void solveSprings(SpringPass pass)
{
    for (const NetLayout::Run run : pass.runs) {
        const auto solve = [&]<typename D>(D, std::size_t at) __attribute__((always_inline)) {
            const std::size_t a = run.a + at;
            const std::size_t b = run.b + at;
            const D lightA = pass.inverseMasses.at<D>(a);
            const D lightB = pass.inverseMasses.at<D>(b);
            const D inertia = 1 + pass.firmness * (lightA + lightB);
            const Vec<D> from = pass.positions.at<D>(a);
            const Vec<D> to = pass.positions.at<D>(b);
            const Vec<D> span = to - from;
            const D squared = dot(span, span) + noLength;
            if (pass.kind == SpringPass::Kind::Damp) {
                const Vec<D> first = pass.velocities.at<D>(a);
                const Vec<D> second = pass.velocities.at<D>(b);
                const Vec<D> impulse = span * (pass.firmness * dot(second - first, span) / (inertia * squared));
                pass.velocities.set(a, first + impulse * lightA);
                pass.velocities.set(b, second - impulse * lightB);
            } else {
                const D size = root(squared);
                const D stretch = lesser(size, pass.longest - D()) - pass.restLength;
                const Vec<D> shift = span * (pass.firmness * stretch / (inertia * size));
                pass.positions.set(a, from + shift * lightA);
                pass.positions.set(b, to - shift * lightB);
            }
        };
        sideBySide<Widths...>(run.count, solve);
    }
}

} // namespace marey::particles
