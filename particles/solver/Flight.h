#pragma once

#include "particles/solver/Integrators.h"

namespace marey::particles {

/// The rest of a step after a bounce, for `collide`, under the push that there was at the step's start.
template <typename F>
struct Flight {
    Integrator method;
    float step;
    Vec<F> push;
    F damping;

    MAREY_INLINE Motion<F> fly(const Motion<F> &from, F time) const
    {
        // Euler's method does not move what starts from rest, which would hide from the sweep where it is being pushed.
        return integrate(method == Integrator::Euler ? Integrator::Midpoint : method, from, time,
                         [this](const Motion<F> &at) { return push - at.velocity * damping; });
    }

    MAREY_INLINE float lead() const { return leadOf(method == Integrator::Euler ? Integrator::Midpoint : method); }

    /// A hop by Euler's method lands one step's acceleration faster than it left, and so would never die down.
    MAREY_INLINE F excess(const Vec<F> &normal) const
    {
        return method == Integrator::Euler ? atLeast(-dot(push, normal), 0) * step : F{};
    }
};

} // namespace marey::particles
