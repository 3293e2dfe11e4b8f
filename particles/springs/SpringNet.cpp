#include "particles/springs/SpringNet.h"

#include "particles/Guides.h"
#include "particles/colliders/ColliderSet.h"
#include "particles/springs/SpringKernel.h"

#include <algorithm>

namespace marey::particles {

namespace {

/// In m/s. Only a pin that jumps, or an absurd force, gets there.
constexpr double speedLimit = 1000;
/// In m/s: how fast a mass that finds itself inside a body is eased out.
constexpr double escapeSpeed = 2;

Vec3d toDouble(const Vec3f &a)
{
    return {a.x, a.y, a.z};
}

/// One row of a chain's dampers, after elimination.
struct ChainLink {
    Vec3d along;
    double inversePivot = 0;
    /// The share of the row before that was added to this one.
    double carriedOver = 0;
    double speed = 0;
};

class NetSolver
{
public:
    NetSolver(std::span<const PointMass> masses, const NetStep &step, double substep)
        : m_step(step), m_slotOf(step.layout->slotOf), m_substep(substep)
    {
        for (std::size_t mass = 0; mass < masses.size(); ++mass) {
            const std::size_t slot = m_slotOf[mass];
            const Load &load = step.loads[mass];
            const double caught = load.normalDrag * substep;
            m_positions.set(slot, masses[mass].position);
            m_velocities.set(slot, masses[mass].velocity);
            m_inverseMasses.set(slot, 1 / load.mass);
            m_kicks.set(slot, load.acceleration * substep - load.airVelocity);
            m_winds.set(slot, load.airVelocity);
            m_kept.set(slot, 1 / (1 + load.drag * substep));
            m_catchers.set(slot, load.normal * root(caught / (1 + caught)));
        }
        for (const Pin &pin : step.pins) {
            // It keeps nothing of its own velocity, and goes with an air that takes it to its target.
            const std::size_t slot = m_slotOf[pin.mass];
            const Vec3d velocity = (pin.target - masses[pin.mass].position) * (1 / step.duration);
            m_inverseMasses.set(slot, 0.0);
            m_kept.set(slot, 0.0);
            m_velocities.set(slot, velocity);
            m_winds.set(slot, velocity);
        }
    }

    void run(int substeps)
    {
        const auto each = [&](const std::vector<Tile> &tiles, const auto &work) {
            if (tiles.size() > 1)
                m_step.host->parallelFor(static_cast<int>(tiles.size()), [&](int at) { work(tiles[at]); });
            else if (!tiles.empty())
                work(tiles.front());
        };
        const auto all = [&](int) {
            each(m_step.layout->bands, [&](const Tile &tile) { damp(tile); });
            for (int left = substeps - 1; left >= 0; --left) {
                each(m_step.layout->seams, [&](const Tile &tile) { damp(tile); });
                each(m_step.layout->bands, [&](const Tile &tile) {
                    fly(tile);
                    pull(tile);
                });
                each(m_step.layout->seams, [&](const Tile &tile) { pull(tile); });
                each(m_step.layout->bands, [&](const Tile &tile) {
                    collide(tile, static_cast<float>(left * m_substep));
                    takeVelocities(tile);
                    if (left > 0)
                        damp(tile);
                });
            }
        };
        // A small net is one task, so that it too can be abandoned.
        if (m_step.layout->bands.size() > 1)
            all(0);
        else
            m_step.host->parallelFor(1, all);
    }

    PointMass massOf(std::size_t mass) const
    {
        return {m_positions.at(m_slotOf[mass]), m_velocities.at(m_slotOf[mass])};
    }

private:
    using Tile = NetLayout::Tile;

    static bool isFlat(const Collider &collider) { return collider.shape >= Collider::Shape::Sheet; }

    /// Dampers work on velocities, apart from the springs, so that they leave the shape at rest as it is.
    void damp(const Tile &tile)
    {
        for (std::size_t family = 0; family < tile.runs.size(); ++family) {
            const double impulsePerSpeed = m_step.springs[family].damping * m_substep;
            if (impulsePerSpeed > 0 && m_step.springs[family].formChain)
                dampChain(impulsePerSpeed);
            else if (impulsePerSpeed > 0)
                m_solve({SpringPass::Kind::Damp, tile.runs[family], m_positions, m_velocities, m_inverseMasses,
                         impulsePerSpeed});
        }
    }

    /// One by one, dampers between light masses could not hold back a heavy one. A chain's make a tridiagonal system.
    void dampChain(double impulsePerSpeed)
    {
        m_chain.resize(m_slotOf.size() - 1);
        ChainLink before;
        for (std::size_t i = 0; i < m_chain.size(); ++i) {
            const std::size_t a = m_slotOf[i];
            const std::size_t b = m_slotOf[i + 1];
            const Vec3d span = m_positions.at(b) - m_positions.at(a);
            const Vec3d along = span * (1 / root(dot(span, span) + noLength));
            const double coupling = m_inverseMasses.at(a) * dot(along, before.along);
            const double carriedOver = coupling * before.inversePivot;
            const double pivot = 1 / impulsePerSpeed + m_inverseMasses.at(b) +
                                 std::max(0.0, m_inverseMasses.at(a) - coupling * carriedOver);
            const double speed = dot(m_velocities.at(b) - m_velocities.at(a), along);
            before = m_chain[i] = {along, 1 / pivot, carriedOver, speed + carriedOver * before.speed};
        }
        double fromNext = 0;
        for (std::size_t i = m_chain.size(); i-- > 0;) {
            const ChainLink &link = m_chain[i];
            const double impulse = link.speed * link.inversePivot + fromNext;
            const std::size_t a = m_slotOf[i];
            const std::size_t b = m_slotOf[i + 1];
            m_velocities.set(a, m_velocities.at(a) + link.along * (impulse * m_inverseMasses.at(a)));
            m_velocities.set(b, m_velocities.at(b) - link.along * (impulse * m_inverseMasses.at(b)));
            fromNext = link.carriedOver * impulse;
        }
    }

    void fly(const Tile &tile)
    {
        const double substep = m_substep;
        sideBySide<Double2, double>(
            tile.end - tile.first, [&]<typename D>(D, std::size_t at) __attribute__((always_inline)) {
                const std::size_t slot = tile.first + at;
                const Vec<D> relative = (m_velocities.at<D>(slot) + m_kicks.at<D>(slot)) * m_kept.at<D>(slot);
                const Vec<D> catcher = m_catchers.at<D>(slot);
                const Vec<D> velocity = m_winds.at<D>(slot) + (relative - catcher * dot(relative, catcher));
                const Vec<D> position = m_positions.at<D>(slot);
                m_before.set(slot, position);
                m_positions.set(slot, position + velocity * substep);
            });
    }

    void pull(const Tile &tile)
    {
        for (std::size_t family = 0; family < tile.runs.size(); ++family) {
            const SpringFamily &springs = m_step.springs[family];
            if (springs.stiffness > 0)
                m_solve({SpringPass::Kind::Pull, tile.runs[family], m_positions, m_velocities, m_inverseMasses,
                         springs.stiffness * m_substep * m_substep, springs.restLength,
                         springs.pulls ? std::numeric_limits<double>::infinity() : springs.restLength});
        }
    }

    /// `remaining` is the time from this substep's end to the step's.
    void collide(const Tile &tile, float remaining)
    {
        // Flat colliders come last, so that nothing squeezes a mass through one.
        for (const bool flat : {false, true}) {
            for (const Collider &collider :
                 m_step.colliders ? m_step.colliders->colliders() : std::span<const Collider>()) {
                for (std::size_t slot = tile.first; isFlat(collider) == flat && slot < tile.end; ++slot)
                    collide(slot, collider, remaining);
            }
        }
    }

    /// The collider is known as it is at the step's end, so the mass is carried there with it to be tested.
    MAREY_INLINE void collide(std::size_t slot, const Collider &collider, float remaining)
    {
        Path<float> path{toFloat(m_before.at(slot)), carried(collider, toFloat(m_positions.at(slot)), remaining),
                         remaining + static_cast<float>(m_substep)};
        path.radius = solidRadius(static_cast<float>(m_step.radius), path.from);
        if (m_inverseMasses.at(slot) == 0 ||
            !mayTouch(collider, carried(collider, path.from, path.time), path.to, path.radius))
            return;
        const Nearest<float> nearest = nearestComingFrom(collider, path.to, path);
        if (nearest.distance >= path.radius)
            return;
        const Vec3f surfaceVelocity =
            carryingVelocity(collider, path.to) + cross(collider.spin, nearest.normal * collider.radius);
        touch(slot, toDouble(nearest.normal), path.radius - nearest.distance, toDouble(surfaceVelocity),
              isFlat(collider));
    }

    void touch(std::size_t slot, const Vec3d &normal, double depth, const Vec3d &surfaceVelocity, bool leavesAtOnce)
    {
        Vec3d position = m_positions.at(slot);
        const Vec3d way = position - m_before.at(slot) - surfaceVelocity * m_substep;
        const double support = std::clamp(-dot(way, normal), 0.0, depth);
        const Vec3d slide = way - normal * dot(way, normal);
        position +=
            normal * support - slide * std::min(1.0, m_step.friction * support / root(dot(slide, slide) + noLength));
        // Depth that it had already is undone without giving it speed.
        const Vec3d escape =
            normal * (leavesAtOnce ? depth - support : std::min(depth - support, escapeSpeed * m_substep));
        m_positions.set(slot, position + escape);
        m_before.set(slot, m_before.at(slot) + escape);
    }

    void takeVelocities(const Tile &tile)
    {
        const double perSecond = 1 / m_substep;
        Double2 fastest{};
        sideBySide<Double2, double>(tile.end - tile.first, [&]<typename D>(
                                                               D, std::size_t at) __attribute__((always_inline)) {
            const Vec<D> velocity = (m_positions.at<D>(tile.first + at) - m_before.at<D>(tile.first + at)) * perSecond;
            m_velocities.set(tile.first + at, velocity);
            fastest = greater(dot(velocity, velocity) - Double2(), fastest);
        });
        for (std::size_t slot = tile.first;
             greater(fastest[0], fastest[1]) > speedLimit * speedLimit && slot < tile.end; ++slot) {
            if (const Vec3d velocity = m_velocities.at(slot);
                m_inverseMasses.at(slot) > 0 && length(velocity) > speedLimit)
                m_velocities.set(slot, normalized(velocity) * speedLimit);
        }
    }

    const NetStep &m_step;
    std::span<const std::uint32_t> m_slotOf;
    double m_substep;
    SpringSolver m_solve = chooseSpringSolver();
    ColumnStore m_store{20, m_slotOf.size()};
    VectorColumn m_positions = m_store.takeVector();
    VectorColumn m_velocities = m_store.takeVector();
    VectorColumn m_before = m_store.takeVector();
    /// Zero where pinned.
    Column m_inverseMasses = m_store.take();
    /// A substep takes a velocity into the air's frame and accelerates it by a kick, keeps a share of that, and takes
    /// away its part along a catcher, which is as long as the root of the share that goes.
    VectorColumn m_kicks = m_store.takeVector();
    Column m_kept = m_store.take();
    VectorColumn m_catchers = m_store.takeVector();
    VectorColumn m_winds = m_store.takeVector();
    std::vector<ChainLink> m_chain;
};

} // namespace

void advanceNet(std::vector<PointMass> &masses, const NetStep &step)
{
    if (step.duration <= 0)
        return;
    // Rounding in the step's length must not change the count from one step to the next.
    const int count = std::max(1, static_cast<int>(std::ceil(step.duration * step.rate - 1e-6)));
    NetSolver solver(masses, step, step.duration / count);
    solver.run(count);
    for (std::size_t mass = 0; mass < masses.size(); ++mass)
        masses[mass] = solver.massOf(mass);
    for (const Pin &pin : step.pins)
        masses[pin.mass].position = pin.target;
}

QString faultOf(std::span<const PointMass> masses)
{
    const bool fits =
        std::ranges::all_of(masses, [](const PointMass &mass) { return dot(mass.position, mass.position) < 1e30; });
    return fits ? QString() : QStringLiteral("it is too far from the origin to be simulated");
}

std::vector<plugin::Particle> asParticles(std::span<const PointMass> masses, double age)
{
    std::vector<plugin::Particle> particles;
    particles.reserve(masses.size());
    for (const PointMass &mass : masses)
        particles.push_back(
            {particles.size(), static_cast<float>(age), toPoint(mass.position), toPoint(mass.velocity)});
    return particles;
}

std::vector<plugin::Picture::Point> asPoints(std::span<const PointMass> masses)
{
    std::vector<plugin::Picture::Point> points(masses.size());
    std::ranges::transform(masses, points.begin(), [](const PointMass &mass) { return toPoint(mass.position); });
    return points;
}

} // namespace marey::particles
