#pragma once

#include "particles/colliders/Response.h"

namespace marey::particles {

enum class Integrator { Euler, SemiImplicit, Midpoint, RungeKutta4 };

/// One step of `time`, under the acceleration that `accelerate(motion)` gives.
template <typename F, typename Accelerate>
MAREY_INLINE Motion<F> integrate(Integrator method, const Motion<F> &start, F time, const Accelerate &accelerate)
{
    const auto after = [&](F part, const Vec<F> &velocity, const Vec<F> &acceleration) {
        return Motion<F>{start.position + velocity * part, start.velocity + acceleration * part};
    };
    const Vec<F> first = accelerate(start);
    if (method == Integrator::SemiImplicit)
        return after(time, start.velocity + first * time, first);
    if (method == Integrator::Euler)
        return after(time, start.velocity, first);

    const Motion<F> middle = after(time * 0.5F, start.velocity, first);
    const Vec<F> second = accelerate(middle);
    if (method == Integrator::Midpoint)
        return after(time, middle.velocity, second);

    const Motion<F> better = after(time * 0.5F, middle.velocity, second);
    const Vec<F> third = accelerate(better);
    const Motion<F> end = after(time, better.velocity, third);
    return after(time * (1.0F / 6), start.velocity + end.velocity + (middle.velocity + better.velocity) * 2.0F,
                 first + accelerate(end) + (second + third) * 2.0F);
}

/// How far the method moves a particle from rest, as a share of acceleration times the step squared.
MAREY_INLINE float leadOf(Integrator method)
{
    if (method == Integrator::Euler)
        return 0;
    return method == Integrator::SemiImplicit ? 1 : 0.5F;
}

} // namespace marey::particles
