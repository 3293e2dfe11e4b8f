#pragma once

#include "particles/solver/Flight.h"
#include "particles/solver/FlushToZero.h"
#include "particles/solver/Solver.h"

#include <utility>

namespace marey::particles {

/// What a Kernel's passes hand on to each other.
struct alignas(32) Scratch {
    /// The particles at the step's start.
    Block::Column<float> x, y, z, vx, vy, vz;
    /// How far from there each can touch anything, and how many colliders are that near.
    Block::Column<float> reach, inReach;
    Block::Column<int> putBy;
};

/// Advances a Block, laneCount<F> particles at a time.
///
/// It works in passes, each a short loop over columns that stay in the nearest cache: all particles fly as if nothing
/// were in their way, and only those that may have met something are done again.
template <typename F>
class Kernel
{
public:
    MAREY_INLINE Kernel(const Step &step, const Overrides &overrides, Block &block, Scratch &scratch)
        : m_step(step), m_overrides(overrides), m_block(block), m_count(block.count), m_scratch(scratch)
    {}

    MAREY_INLINE void run()
    {
        [[maybe_unused]] const FlushToZero flush;
        if (m_step.forces.fields.empty() && m_step.integrator == Integrator::SemiImplicit)
            flyAll(Integrator::SemiImplicit,
                   {m_step.forces.gravity, m_step.forces.drag, {}}); // The usual case, with no branches left.
        else
            flyAll(m_step.integrator, m_step.forces);
        if (m_step.colliders.empty())
            return;
        for (const Collider &collider : m_step.colliders)
            countInReach(collider);
        collideAll();
    }

private:
    static constexpr int lanes = laneCount<F>;
    static constexpr unsigned allLanes = (1U << lanes) - 1;

    /// The lanes are neighbours in the columns.
    struct Adjacent {
        int first;

        MAREY_INLINE F read(const float *column) const { return load<F>(column + first); }
        MAREY_INLINE void write(float *column, F value) const { store(column + first, value); }
    };

    template <int... lane>
    struct Scattered {
        const int *index;

        MAREY_INLINE F read(const float *column) const { return F{column[index[lane]]...}; }
        MAREY_INLINE void write(float *column, F value) const { ((column[index[lane]] = value[lane]), ...); }
    };

    template <int... lane>
    MAREY_INLINE static Scattered<lane...> scattered(const int *index, std::integer_sequence<int, lane...>)
    {
        return {index};
    }

    MAREY_INLINE static Motion<F> read(const auto &columns, const auto &at)
    {
        return {{at.read(columns.x.data()), at.read(columns.y.data()), at.read(columns.z.data())},
                {at.read(columns.vx.data()), at.read(columns.vy.data()), at.read(columns.vz.data())}};
    }

    MAREY_INLINE static void write(auto &columns, const auto &at, const Motion<F> &motion)
    {
        at.write(columns.x.data(), motion.position.x);
        at.write(columns.y.data(), motion.position.y);
        at.write(columns.z.data(), motion.position.z);
        at.write(columns.vx.data(), motion.velocity.x);
        at.write(columns.vy.data(), motion.velocity.y);
        at.write(columns.vz.data(), motion.velocity.z);
    }

    MAREY_INLINE F duration(const auto &at) const
    {
        return m_overrides.durations ? at.read(m_overrides.durations) : splat<F>(m_step.duration);
    }
    MAREY_INLINE F radius(const auto &at) const
    {
        return m_overrides.radii ? at.read(m_overrides.radii) : splat<F>(m_step.radius);
    }

    MAREY_INLINE void flyAll(Integrator method, Forces forces)
    {
        for (Adjacent at{0}; at.first < m_count; at.first += lanes) {
            const Motion<F> start = read(m_block, at);
            const FeltForces<F> felt(forces, at.read(m_block.inverseMass.data()), m_step.fixed);
            write(m_scratch, at, start);
            write(m_block, at, integrate(method, start, duration(at), [&](const Motion<F> &now) {
                      return felt.push(now.position) - now.velocity * felt.damping();
                  }));
        }
        if (m_step.colliders.empty())
            return;
        for (Adjacent at{0}; at.first < m_count; at.first += lanes) {
            const Vec<F> from = read(m_scratch, at).position;
            at.write(m_scratch.reach.data(),
                     length(read(m_block, at).position - from) + radius(at) + roundingAt(from) * 16.0F);
            at.write(m_scratch.inReach.data(), F{});
        }
    }

    MAREY_INLINE void countInReach(const Collider &shared)
    {
        const Collider collider = shared; // The compiler can see that no store changes a copy.
        for (Adjacent at{0}; at.first < m_count; at.first += lanes) {
            const Mask<F> within =
                isWithinReach(collider, read(m_scratch, at).position, at.read(m_scratch.reach.data()), duration(at));
            at.write(m_scratch.inReach.data(), at.read(m_scratch.inReach.data()) + (within ? splat<F>(1) : F{}));
        }
    }

    /// Few particles hit anything, but most vectors would hold one. So those few are put by, and then collided side by
    /// side in full vectors.
    MAREY_INLINE void collideAll()
    {
        int *putBy = m_scratch.putBy.data();
        int waiting = 0;
        for (Adjacent at{0}; at.first < m_count; at.first += lanes) {
            const int left = m_count - at.first;
            unsigned bits = screen(at) & (left < lanes ? (1U << left) - 1 : allLanes);
            if (bits == allLanes) {
                resolve(at);
                continue;
            }
            for (; bits != 0; bits &= bits - 1)
                putBy[waiting++] = at.first + __builtin_ctz(bits);
        }
        if constexpr (lanes > 1) {
            for (; waiting % lanes != 0; ++waiting)
                putBy[waiting] = putBy[waiting - 1];
            for (int first = 0; first < waiting; first += lanes)
                resolve(scattered(putBy + first, std::make_integer_sequence<int, lanes>()));
        }
    }

    /// The lanes that may have hit something. Those that only lie or glide on one still plane, as most that have landed
    /// do, are finished here instead.
    MAREY_INLINE unsigned screen(Adjacent at)
    {
        const F inReach = at.read(m_scratch.inReach.data());
        Mask<F> near = inReach > 0.0F;
        if (!any(near))
            return 0;
        const Motion<F> start = read(m_scratch, at);
        Motion<F> end = read(m_block, at);
        const F size = solidRadius(radius(at), start.position);
        for (const Collider &collider : m_step.colliders) {
            if (collider.shape != Collider::Shape::Plane || collider.moves)
                continue;
            const Mask<F> glided = glide(collider, start, end, duration(at), size, m_step.material.friction,
                                         leadOf(m_step.integrator), inReach == 1.0F && near);
            if (any(glided))
                write(m_block, at, end);
            near = near && !glided;
        }
        if (!any(near))
            return 0;
        Mask<F> touches{};
        for (const Collider &collider : m_step.colliders)
            touches =
                touches || mayTouch(collider, carried(collider, start.position, duration(at)), end.position, size);
        return laneBits(near && touches);
    }

    MAREY_INLINE void resolve(const auto &at)
    {
        const Motion<F> start = read(m_scratch, at);
        const FeltForces<F> felt(m_step.forces, at.read(m_block.inverseMass.data()), m_step.fixed);
        const Flight<F> flight{m_step.integrator, m_step.fixed, felt.push(start.position), felt.damping()};
        write(m_block, at,
              collide(m_step.colliders, start, read(m_block, at), duration(at), solidRadius(radius(at), start.position),
                      m_step.material, flight, F{} < 1.0F));
    }

    // Copies, which the compiler can see that no store to a column changes.
    Step m_step;
    Overrides m_overrides;
    Block &m_block;
    int m_count;
    Scratch &m_scratch;
};

/// Advances a Block by one Step.
template <typename F>
MAREY_INLINE void solve(const Step &step, const Overrides &overrides, Block &block)
{
    Scratch scratch;
    Kernel<F>(step, overrides, block, scratch).run();
}

} // namespace marey::particles
