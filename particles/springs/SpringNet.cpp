#include "particles/springs/SpringNet.h"

#include "particles/Guides.h"
#include "particles/colliders/ColliderSet.h"

#include <algorithm>

namespace marey::particles {

namespace {

/// In m/s. Only a pin that jumps, or an absurd force, gets there.
constexpr double speedLimit = 1000;
/// In m/s: how fast a mass that finds itself inside a body is eased out.
constexpr double escapeSpeed = 2;
/// Squared metres. A spring that is shorter has no direction.
constexpr double noLength = 1e-24;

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
    NetSolver(std::vector<PointMass> &masses, const NetStep &step, double substep)
        : m_masses(masses), m_step(step), m_substep(substep), m_before(masses.size()), m_inverseMasses(masses.size())
    {
        std::ranges::transform(step.loads, m_inverseMasses.begin(), [](const Load &load) { return 1 / load.mass; });
        for (const Pin &pin : step.pins) {
            m_inverseMasses[pin.mass] = 0;
            masses[pin.mass].velocity = (pin.target - masses[pin.mass].position) * (1 / step.duration);
        }
    }

    /// `remaining` is the time from this substep's end to the step's.
    void substep(double remaining)
    {
        for (const SpringFamily &family : m_step.springs) {
            if (family.formChain)
                dampChain(family);
            else
                damp(family);
        }
        fly();
        for (const SpringFamily &family : m_step.springs)
            pull(family);
        // Flat colliders come last, so that nothing squeezes a mass through one.
        for (const bool flat : {false, true}) {
            for (const Collider &collider :
                 m_step.colliders ? m_step.colliders->colliders() : std::span<const Collider>()) {
                if (isFlat(collider) == flat)
                    collide(collider, static_cast<float>(remaining));
            }
        }
        takeVelocities();
    }

private:
    static bool isFlat(const Collider &collider) { return collider.shape >= Collider::Shape::Sheet; }

    /// Dampers work on velocities, apart from the springs, so that they leave the shape at rest as it is.
    void damp(const SpringFamily &family)
    {
        const double impulsePerSpeed = family.damping * m_substep;
        if (impulsePerSpeed <= 0)
            return;
        for (const auto &[a, b] : family.links) {
            PointMass &first = m_masses[a];
            PointMass &second = m_masses[b];
            const Vec3d span = second.position - first.position;
            const double resistance =
                (1 + impulsePerSpeed * (m_inverseMasses[a] + m_inverseMasses[b])) * (dot(span, span) + noLength);
            const Vec3d impulse = span * (impulsePerSpeed * dot(second.velocity - first.velocity, span) / resistance);
            first.velocity += impulse * m_inverseMasses[a];
            second.velocity -= impulse * m_inverseMasses[b];
        }
    }

    /// One by one, dampers between light masses could not hold back a heavy one. A chain's make a tridiagonal system.
    void dampChain(const SpringFamily &family)
    {
        const double impulsePerSpeed = family.damping * m_substep;
        if (impulsePerSpeed <= 0)
            return;
        m_chain.resize(family.links.size());
        ChainLink before;
        for (std::size_t i = 0; i < m_chain.size(); ++i) {
            const Vec3d span = m_masses[i + 1].position - m_masses[i].position;
            const Vec3d along = span * (1 / root(dot(span, span) + noLength));
            const double coupling = m_inverseMasses[i] * dot(along, before.along);
            const double carriedOver = coupling * before.inversePivot;
            const double pivot = 1 / impulsePerSpeed + m_inverseMasses[i + 1] +
                                 std::max(0.0, m_inverseMasses[i] - coupling * carriedOver);
            const double speed = dot(m_masses[i + 1].velocity - m_masses[i].velocity, along);
            before = m_chain[i] = {along, 1 / pivot, carriedOver, speed + carriedOver * before.speed};
        }
        double fromNext = 0;
        for (std::size_t i = m_chain.size(); i-- > 0;) {
            const ChainLink &link = m_chain[i];
            const double impulse = link.speed * link.inversePivot + fromNext;
            m_masses[i].velocity += link.along * (impulse * m_inverseMasses[i]);
            m_masses[i + 1].velocity -= link.along * (impulse * m_inverseMasses[i + 1]);
            fromNext = link.carriedOver * impulse;
        }
    }

    void fly()
    {
        for (std::size_t i = 0; i < m_masses.size(); ++i) {
            PointMass &mass = m_masses[i];
            m_before[i] = mass.position;
            if (m_inverseMasses[i] > 0) {
                const Load &load = m_step.loads[i];
                Vec3d relative = (mass.velocity + load.acceleration * m_substep - load.airVelocity) *
                                 (1 / (1 + load.drag * m_substep));
                const double caught = load.normalDrag * m_substep;
                relative -= load.normal * (dot(relative, load.normal) * caught / (1 + caught));
                mass.velocity = load.airVelocity + relative;
            }
            mass.position += mass.velocity * m_substep;
        }
    }

    void pull(const SpringFamily &family)
    {
        const double firmness = family.stiffness * m_substep * m_substep;
        if (firmness <= 0)
            return;
        const double longest = family.pulls ? std::numeric_limits<double>::infinity() : family.restLength;
        for (const auto &[a, b] : family.links) {
            Vec3d &first = m_masses[a].position;
            Vec3d &second = m_masses[b].position;
            const Vec3d span = second - first;
            const double size = root(dot(span, span) + noLength);
            const double stretch = lesser(size, longest) - family.restLength;
            const Vec3d shift =
                span * (firmness * stretch / ((1 + firmness * (m_inverseMasses[a] + m_inverseMasses[b])) * size));
            first += shift * m_inverseMasses[a];
            second -= shift * m_inverseMasses[b];
        }
    }

    /// The collider is known as it is at the step's end, so each mass is carried there with it to be tested.
    void collide(const Collider &collider, float remaining)
    {
        for (std::size_t i = 0; i < m_masses.size(); ++i) {
            Path<float> path{toFloat(m_before[i]), carried(collider, toFloat(m_masses[i].position), remaining),
                             remaining + static_cast<float>(m_substep)};
            path.radius = solidRadius(static_cast<float>(m_step.radius), path.from);
            if (m_inverseMasses[i] == 0 ||
                !mayTouch(collider, carried(collider, path.from, path.time), path.to, path.radius))
                continue;
            const Nearest<float> nearest = nearestComingFrom(collider, path.to, path);
            if (nearest.distance >= path.radius)
                continue;
            const Vec3f surfaceVelocity =
                carryingVelocity(collider, path.to) + cross(collider.spin, nearest.normal * collider.radius);
            touch(i, toDouble(nearest.normal), path.radius - nearest.distance, toDouble(surfaceVelocity),
                  isFlat(collider));
        }
    }

    void touch(std::size_t index, const Vec3d &normal, double depth, const Vec3d &surfaceVelocity, bool leavesAtOnce)
    {
        Vec3d &position = m_masses[index].position;
        const Vec3d way = position - m_before[index] - surfaceVelocity * m_substep;
        const double support = std::clamp(-dot(way, normal), 0.0, depth);
        const Vec3d slide = way - normal * dot(way, normal);
        position +=
            normal * support - slide * std::min(1.0, m_step.friction * support / root(dot(slide, slide) + noLength));

        // Depth that it had already is undone without giving it speed.
        const Vec3d escape =
            normal * (leavesAtOnce ? depth - support : std::min(depth - support, escapeSpeed * m_substep));
        position += escape;
        m_before[index] += escape;
    }

    void takeVelocities()
    {
        const double perSecond = 1 / m_substep;
        for (std::size_t i = 0; i < m_masses.size(); ++i) {
            if (m_inverseMasses[i] == 0)
                continue;
            const Vec3d velocity = (m_masses[i].position - m_before[i]) * perSecond;
            m_masses[i].velocity =
                dot(velocity, velocity) > speedLimit * speedLimit ? normalized(velocity) * speedLimit : velocity;
        }
    }

    std::vector<PointMass> &m_masses;
    const NetStep &m_step;
    double m_substep;
    std::vector<Vec3d> m_before;
    /// Zero where pinned.
    std::vector<double> m_inverseMasses;
    std::vector<ChainLink> m_chain;
};

} // namespace

void advanceNet(std::vector<PointMass> &masses, const NetStep &step)
{
    if (step.duration <= 0)
        return;
    // Rounding in the step's length must not change the count from one step to the next.
    const int count = std::max(1, static_cast<int>(std::ceil(step.duration * step.rate - 1e-6)));
    const double substep = step.duration / count;
    NetSolver solver(masses, step, substep);
    for (int left = count - 1; left >= 0; --left)
        solver.substep(left * substep);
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
