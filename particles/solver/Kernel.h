#pragma once

#include "particles/solver/Solver.h"

namespace marey::particles {

/// Drag takes speeds down to subnormal numbers, which some processors are a hundred times slower on.
class FlushToZero
{
#ifdef __SSE2__
public:
    MAREY_INLINE FlushToZero() { _mm_setcsr(m_before | _MM_FLUSH_ZERO_ON); }
    MAREY_INLINE ~FlushToZero() { _mm_setcsr(m_before); }
    FlushToZero(const FlushToZero &) = delete;
    FlushToZero &operator=(const FlushToZero &) = delete;

private:
    unsigned m_before = _mm_getcsr();
#endif
};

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

    MAREY_INLINE float lead() const { return method == Integrator::SemiImplicit ? 1 : 0.5F; }

    /// A hop by Euler's method lands one step's acceleration faster than it left, and so would never die down.
    MAREY_INLINE F excess(const Vec<F> &normal) const
    {
        return method == Integrator::Euler ? atLeast(-dot(push, normal), 0) * step : F{};
    }
};

/// Advances a Block, laneCount<F> particles at a time.
///
/// Few particles are near a collider, but most vectors would hold one. So those few are put by, and then collided side
/// by side in full vectors.
template <typename F>
class Kernel
{
public:
    MAREY_INLINE Kernel(const Step &step, const Overrides &overrides, Block &block)
        : m_step(step), m_overrides(overrides), m_block(block)
    {}

    MAREY_INLINE void run()
    {
        [[maybe_unused]] const FlushToZero flush;
        std::array<int, Block::capacity + lanes> putBy;
        int waiting = 0;
        for (int first = 0, count = m_block.count; first < count; first += lanes) {
            const Group group = read([&](const float *column) { return load<F>(column + first); });
            Motion<F> end = fly(group);
            const Mask<F> near = isNear(group, end);
            const unsigned live = count - first < lanes ? (1U << (count - first)) - 1 : allLanes;
            unsigned bits = laneBits(near) & live;
            if (bits == allLanes) {
                end = resolve(group, end);
            } else if (bits != 0) {
                end = {select(near, group.start.position, end.position),
                       select(near, group.start.velocity, end.velocity)};
                for (; bits != 0; bits &= bits - 1)
                    putBy[waiting++] = first + __builtin_ctz(bits);
            }
            write(end, [&](float *column, F value) { store(column + first, value); });
        }
        if constexpr (lanes > 1) {
            for (; waiting % lanes != 0; ++waiting)
                putBy[waiting] = putBy[waiting - 1];
            for (int first = 0; first < waiting; first += lanes)
                resolveScattered(&putBy[first], std::make_integer_sequence<int, lanes>());
        }
    }

private:
    static constexpr int lanes = laneCount<F>;
    static constexpr unsigned allLanes = (1U << lanes) - 1;

    struct Group {
        Motion<F> start;
        F duration;
        F radius;
        FeltForces<F> forces;
    };

    template <typename Read>
    MAREY_INLINE Group read(const Read &from) const
    {
        const Block &block = m_block;
        const Motion<F> start{{from(block.x.data()), from(block.y.data()), from(block.z.data())},
                              {from(block.vx.data()), from(block.vy.data()), from(block.vz.data())}};
        return {start, m_overrides.durations ? from(m_overrides.durations) : splat<F>(m_step.duration),
                solidRadius(m_overrides.radii ? from(m_overrides.radii) : splat<F>(m_step.radius), start.position),
                FeltForces<F>(m_step.forces, from(block.inverseMass.data()), m_step.fixed)};
    }

    template <typename Write>
    MAREY_INLINE void write(const Motion<F> &motion, const Write &to)
    {
        to(m_block.x.data(), motion.position.x);
        to(m_block.y.data(), motion.position.y);
        to(m_block.z.data(), motion.position.z);
        to(m_block.vx.data(), motion.velocity.x);
        to(m_block.vy.data(), motion.velocity.y);
        to(m_block.vz.data(), motion.velocity.z);
    }

    MAREY_INLINE Motion<F> fly(const Group &group) const
    {
        return integrate(m_step.integrator, group.start, group.duration, [&](const Motion<F> &at) {
            return group.forces.push(at.position) - at.velocity * group.forces.damping();
        });
    }

    MAREY_INLINE Mask<F> isNear(const Group &group, const Motion<F> &end) const
    {
        Mask<F> near{};
        for (const Collider &collider : m_step.colliders)
            near = near || mayTouch(collider, carried(collider, group.start.position, group.duration), end.position,
                                    group.radius);
        return near;
    }

    MAREY_INLINE Motion<F> resolve(const Group &group, const Motion<F> &end) const
    {
        const Flight<F> flight{m_step.integrator, m_step.fixed, group.forces.push(group.start.position),
                               group.forces.damping()};
        return collide(m_step.colliders, group.start, end, group.duration, group.radius, m_step.material, flight,
                       F{} < 1.0F);
    }

    template <int... lane>
    MAREY_INLINE void resolveScattered(const int *index, std::integer_sequence<int, lane...>)
    {
        const Group group = read([&](const float *column) { return F{column[index[lane]]...}; });
        write(resolve(group, fly(group)), [&](float *column, F value) { ((column[index[lane]] = value[lane]), ...); });
    }

    // Copies, which the compiler can see that no store to the block changes.
    Step m_step;
    Overrides m_overrides;
    Block &m_block;
};

} // namespace marey::particles
