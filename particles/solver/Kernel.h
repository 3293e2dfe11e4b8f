#pragma once

#include "particles/solver/Columns.h"
#include "particles/solver/Extent.h"
#include "particles/solver/Flight.h"
#include "particles/solver/FlushToZero.h"
#include "particles/solver/Prefetch.h"
#include "particles/solver/Solver.h"

#include <bit>
#include <cstddef>

namespace marey::particles {

/// Advances a Block, laneCount<F> particles at a time.
///
/// All particles fly as if nothing were in their way, and only the suspects, which may have met something, are done
/// again. It works in passes, each a short loop without branches, of which a processor can overlap many rounds; one
/// long loop that does the same is much slower. Each pass is a function, so that it has the registers to itself.
template <typename F>
class Kernel
{
public:
    MAREY_INLINE Kernel(const Step &step, const Overrides &overrides, Block &block, const Block &next)
        : m_step(step), m_overrides(overrides), m_block(block), m_ahead(next)
    {}

    MAREY_INLINE void run()
    {
        [[maybe_unused]] const FlushToZero flush;
        const bool isUsual = m_step.forces.fields.empty() && m_step.integrator == Integrator::SemiImplicit &&
                             !m_overrides.durations && m_block.sharedInverseMass > 0;
        const int count = padded();
        for (int first = 0; first < count; first += stretchLength) {
            const Stretch stretch{first, count - first < stretchLength ? count : first + stretchLength};
            const Extent<float> extent = isUsual ? fly<true>(stretch) : fly<false>(stretch);
            if (!m_step.colliders.empty())
                screen(stretch, extent);
        }
        if (!m_step.colliders.empty())
            collideSuspects();
        m_ahead.fetch(sizeof(Block));
    }

private:
    static constexpr int lanes = laneCount<F>;
    static constexpr int widest = laneCount<Float16>;
    /// So many particles' columns stay in the nearest cache from one pass to the next.
    static constexpr int stretchLength = 256;

    struct Stretch {
        std::ptrdiff_t first;
        std::ptrdiff_t end;
    };

    /// A Flag for each vector, with a bit for each lane, in whole words.
    using Flag = std::conditional_t<(lanes > 8), std::uint16_t, std::uint8_t>;
    using Flags = std::array<Flag, (Block::capacity / lanes + 7) / 8 * 8>;

    /// Repeats the last particle to fill the widest vector, whatever F is, so that every F finds the same Extent.
    MAREY_INLINE int padded()
    {
        int count = m_block.count;
        for (; count % widest != 0; ++count) {
            writeMotion(m_block, Adjacent<float>{count}, readMotion(m_block, Adjacent<float>{count - 1}));
            m_block.inverseMass[count] = m_block.inverseMass[count - 1];
        }
        return count;
    }

    MAREY_INLINE static bool isStillPlane(const Collider &collider)
    {
        return collider.shape == Collider::Shape::Plane && !collider.moves;
    }

    /// The usual case, whole steps of the default integrator with one mass and no force nodes, has no branches left for
    /// the others. It measures how far they reach as it goes, while it waits for memory anyway.
    template <bool isUsual>
    MAREY_OUTLINE Extent<float> fly(Stretch stretch)
    {
        // Copies, here and below, which the compiler can see that no store to a column changes.
        const Step step = m_step;
        const float *durations = isUsual ? nullptr : m_overrides.durations;
        Block &block = m_block;
        const Integrator method = isUsual ? Integrator::SemiImplicit : step.integrator;
        const Forces forces = isUsual ? Forces{step.forces.gravity, step.forces.drag, {}} : step.forces;
        const FeltForces<F> shared(forces, splat<F>(block.sharedInverseMass), step.fixed);
        const float *radii = m_overrides.radii;
        Extent<F> extent;
        pass(stretch, [&](Adjacent<F> at) {
            const Motion<F> start = readMotion(block, at);
            const FeltForces<F> felt =
                isUsual ? shared : FeltForces<F>(forces, at.read(block.inverseMass.data()), step.fixed);
            const auto accelerate = [&](const Motion<F> &now) {
                return felt.push(now.position) - now.velocity * felt.damping();
            };
            const Motion<F> end = integrate(method, start, readOr(durations, at, splat<F>(step.duration)), accelerate);
            writeMotion(block, at, end);
            if (step.colliders.empty())
                return;
            writeMotion(m_start, at, start);
            const Vec<F> way = end.position - start.position;
            const F reach =
                (magnitude(way.x) + readOr(radii, at, splat<F>(step.radius))) + (magnitude(way.y) + magnitude(way.z));
            at.write(m_reach.data(), reach);
            extent.include(start.position, reach);
        });
        return extent.overAllLanes();
    }

    /// Calls `work` for each vector.
    MAREY_INLINE void pass(Stretch stretch, const auto &work)
    {
        Prefetch ahead = m_ahead;
        for (Adjacent<F> at{stretch.first}; at.first < stretch.end; at.first += lanes) {
            ahead.fetch(Prefetch::cacheLine * lanes / 8);
            work(at);
        }
        m_ahead = ahead;
    }

    MAREY_INLINE void screen(Stretch stretch, const Extent<float> &extent)
    {
        const float margin = marginOf(extent);
        bool anyLies = false;
        std::memset(m_inReach.data() + stretch.first, 0, (stretch.end - stretch.first) * sizeof(float));
        for (const Collider &collider : m_step.colliders) {
            if (!mayMeet(extent, collider))
                continue;
            if (isStillPlane(collider))
                anyLies = screenPlane(stretch, collider, margin) || anyLies;
            else if (collider.shape == Collider::Shape::Sphere && !collider.moves)
                screenSphere(stretch, collider, margin);
            else
                screenBody(stretch, collider, margin);
        }
        for (const Collider &collider : m_step.colliders) {
            if (anyLies && isStillPlane(collider) && mayMeet(extent, collider))
                glideOn(stretch, collider, margin);
        }
    }

    MAREY_INLINE static Flag &flagsAt(Flags &flags, Adjacent<F> at)
    {
        return flags[static_cast<std::size_t>(at.first) / lanes];
    }

    MAREY_INLINE void note(Adjacent<F> at, Mask<F> inReach, Mask<F> suspect)
    {
        at.write(m_inReach.data(), at.read(m_inReach.data()) + (inReach ? splat<F>(1) : F{}));
        flagsAt(m_suspects, at) |= laneBits(suspect);
    }

    /// Returns whether any particle starts out on it.
    MAREY_OUTLINE bool screenPlane(Stretch stretch, const Collider &plane, float margin)
    {
        const Vec3f origin = plane.pose.origin;
        const Vec3f normal = plane.pose.y;
        const float *radii = m_overrides.radii;
        const F radius = splat<F>(m_step.radius);
        const Block &block = m_block;
        unsigned anyLies = 0;
        pass(stretch, [&](Adjacent<F> at) {
            const F before = dot(readPosition(m_start, at) - origin, normal);
            const F after = dot(readPosition(block, at) - origin, normal);
            const F size = readOr(radii, at, radius) + margin;
            const F height = magnitude(before);
            note(at, height < at.read(m_reach.data()) + margin, lesser(height, timesSignOf(after, before)) < size);
            const unsigned lies = laneBits(height < size);
            flagsAt(m_lying, at) |= lies;
            anyLies |= lies;
        });
        return anyLies != 0;
    }

    MAREY_OUTLINE void screenSphere(Stretch stretch, const Collider &sphere, float margin)
    {
        const Vec3f centre = sphere.pose.origin;
        const float size = sphere.radius + margin;
        pass(stretch, [&](Adjacent<F> at) {
            const Mask<F> inReach = isWithin(readPosition(m_start, at) - centre, at.read(m_reach.data()) + size);
            note(at, inReach, inReach);
        });
    }

    MAREY_OUTLINE void screenBody(Stretch stretch, const Collider &shared, float margin)
    {
        const Collider body = shared;
        pass(stretch, [&](Adjacent<F> at) {
            const Vec<F> from = readPosition(m_start, at);
            const F time = duration(at);
            const Mask<F> inReach = isWithinReach(body, from, at.read(m_reach.data()) + margin, time);
            if (any(inReach))
                note(at, inReach,
                     inReach &&
                         mayTouch(body, carried(body, from, time), readPosition(m_block, at), radius(at) + margin));
        });
    }

    /// Finishes the suspects that only lie or glide on one still plane, as most that have landed do.
    MAREY_OUTLINE void glideOn(Stretch stretch, const Collider &plane, float margin)
    {
        const Vec3f origin = plane.pose.origin;
        const Vec<F> normal = splat<F>(plane.pose.y);
        const Step step = m_step;
        const Overrides overrides = m_overrides;
        const bool isSolid = !overrides.radii && step.radius >= margin;
        Block &block = m_block;
        pass(stretch, [&](Adjacent<F> at) {
            if (flagsAt(m_lying, at) == 0)
                return;
            const Motion<F> start = readMotion(m_start, at);
            const F height = dot(start.position - origin, normal);
            const F size = isSolid ? splat<F>(step.radius) : solidRadius(radius(at), start.position);
            const Motion<F> end = readMotion(block, at);
            const Mask<F> glides = at.read(m_inReach.data()) == 1.0F && isPressedTo(normal, height, start, end, size);
            const F time = readOr(overrides.durations, at, splat<F>(step.duration));
            const Motion<F> held = glided(normal, start, end, time, step.material.friction, leadOf(step.integrator));
            const unsigned bits = laneBits(glides);
            flagsAt(m_suspects, at) &= ~bits;
            if (bits == (1U << lanes) - 1)
                writeMotion(block, at, held);
            else
                writeMotion(block, at, select(glides, held, readMotion(block, at)));
        });
    }

    /// Few particles hit anything, but most vectors would hold one. So those few are put by, and then collided side by
    /// side in full vectors.
    MAREY_OUTLINE void collideSuspects()
    {
        static_assert(std::endian::native == std::endian::little);
        std::array<int, Block::capacity> putBy;
        int waiting = 0;
        for (int vector = 0; vector * lanes < m_block.count; vector += sizeof(std::uint64_t) / sizeof(Flag)) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, m_suspects.data() + vector, sizeof bits);
            for (; bits != 0; bits &= bits - 1) {
                const unsigned bit = __builtin_ctzll(bits);
                putBy[waiting++] =
                    vector * lanes + static_cast<int>(bit / (8 * sizeof(Flag)) * lanes + bit % (8 * sizeof(Flag)));
            }
        }
        for (int first = 0; first < waiting; first += lanes) {
            m_ahead.fetch(Prefetch::cacheLine * lanes);
            if (first + lanes <= waiting && putBy[first + lanes - 1] == putBy[first] + lanes - 1) {
                resolve(Adjacent<F>{putBy[first]});
            } else if constexpr (lanes > 1) {
                for (int spare = waiting; spare < first + lanes; ++spare)
                    putBy[spare] = putBy[first];
                resolve(Scattered<F>{putBy.data() + first});
            }
        }
    }

    MAREY_INLINE void resolve(const auto &at)
    {
        const Motion<F> start = readMotion(m_start, at);
        const float shared = m_block.sharedInverseMass;
        const FeltForces<F> felt(m_step.forces, shared > 0 ? splat<F>(shared) : at.read(m_block.inverseMass.data()),
                                 m_step.fixed);
        const Flight<F> flight{m_step.integrator, m_step.fixed, felt.push(start.position), felt.damping()};
        writeMotion(m_block, at,
                    collide(m_step.colliders, start, readMotion(m_block, at), duration(at),
                            solidRadius(radius(at), start.position), m_step.material, flight, F{} < 1.0F));
    }

    MAREY_INLINE F duration(const auto &at) const
    {
        return readOr(m_overrides.durations, at, splat<F>(m_step.duration));
    }
    MAREY_INLINE F radius(const auto &at) const { return readOr(m_overrides.radii, at, splat<F>(m_step.radius)); }

    struct alignas(64) {
        Block::Column<float> x, y, z, vx, vy, vz;
    } m_start;
    /// How far from its start each particle can touch anything, and how many colliders are that near.
    Block::Column<float> m_reach;
    Block::Column<float> m_inReach;
    Flags m_suspects{};
    /// Those that start out touching a still plane.
    Flags m_lying{};
    Step m_step;
    Overrides m_overrides;
    Block &m_block;
    Prefetch m_ahead;
};

/// Advances a Block by one Step.
template <typename F>
MAREY_INLINE void solve(const Step &step, const Overrides &overrides, Block &block, const Block &next)
{
    Kernel<F>(step, overrides, block, next).run();
}

} // namespace marey::particles
