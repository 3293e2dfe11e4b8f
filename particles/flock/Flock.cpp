#include "particles/flock/Flock.h"

#include "particles/Guides.h"
#include "particles/Properties.h"
#include "particles/colliders/ColliderSet.h"
#include "particles/flock/BoidLook.h"
#include "particles/forces/ForceSet.h"
#include "particles/math/Random.h"

#include <algorithm>
#include <atomic>

namespace marey::particles {

using namespace plugin;

namespace {

float numberAt(SimulationHost &host, const QString &key, double time)
{
    return static_cast<float>(host.number(host.system(), host.slot(host.system(), key), time));
}

FlockRules rulesAt(SimulationHost &host, double time)
{
    const auto number = [&](const QString &key) { return numberAt(host, key, time); };
    const auto place = [&](NodeHandle node) { return toFloat(toAffine(host.matrix(node, time)).origin); };
    const std::optional<NodeHandle> goal = host.reference(host.system(), "goal");
    return {.separation = number("separation"),
            .alignment = number("alignment"),
            .cohesion = number("cohesion"),
            .wander = number("wander"),
            .levelling = number("levelling"),
            .goalWeight = number("goalWeight"),
            .forceResponse = number("forceResponse"),
            .spacing = number("spacing"),
            .sight = number("sight"),
            .range = number("range"),
            .bodyRadius = number("size") / 2,
            .avoidDistance = number("avoidDistance"),
            .minSpeed = std::min(number("minSpeed"), number("maxSpeed")),
            .maxSpeed = number("maxSpeed"),
            .agility = number("agility"),
            .home = place(host.system()),
            .goal = goal ? std::optional(place(*goal)) : std::nullopt};
}

int troopsOf(std::span<const Boid> boids)
{
    return static_cast<int>((boids.size() + FlockStep::troop - 1) / FlockStep::troop);
}

Vec3f inUnitBall(Random &random)
{
    while (true) {
        const Vec3f point{2 * random.next() - 1, 2 * random.next() - 1, 2 * random.next() - 1};
        if (dot(point, point) <= 1)
            return point;
    }
}

/// Mirrors a point in the endless planes that part it from `home`: a boid born under the floor could never join the
/// rest.
Vec3f onSideOf(const Vec3f &home, Vec3f point, const ColliderSet &colliders)
{
    for (const Collider &collider : colliders.colliders()) {
        if (collider.shape != Collider::Shape::Plane)
            continue;
        const Nearest<float> nearest = nearestOn(collider, point, home);
        point -= nearest.normal * (2 * std::min(nearest.distance, 0.0F));
    }
    return point;
}

} // namespace

Flock::Flock(SimulationHost &host, int count)
    : m_seed(static_cast<std::int64_t>(std::get<double>(host.stillValue(host.system(), "seed")))), m_boids(count)
{
    const FlockRules rules = rulesAt(host, 0);
    const ColliderSet colliders(host, 0, 0);
    const float radius = numberAt(host, "startRadius", 0);
    host.parallelFor(troopsOf(m_boids), [&](int troop) {
        for (auto [index, end] = FlockStep::placesOf(troop, m_boids.size()); index < end; ++index) {
            Random random(m_seed, index);
            const Vec3f place = onSideOf(rules.home, rules.home + inUnitBall(random) * radius, colliders);
            m_boids[index] = {colliders.pushOut(place, place, rules.bodyRadius),
                              normalized(inUnitBall(random)) * ((rules.minSpeed + rules.maxSpeed) / 2),
                              static_cast<std::uint32_t>(index)};
        }
    });
}

QString Flock::advance(SimulationHost &host, double from, double to)
{
    const FlockRules rules = rulesAt(host, from);
    const ColliderSet colliders(host, from, to);
    const ForceSet forces(host, (from + to) / 2);
    std::array<std::optional<NeighborGrid>, 2> grids;
    host.parallelFor(2, [&](int at) { grids[at].emplace(m_boids, at == 0 ? rules.spacing : rules.sight); });
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): both tasks have run.
    const FlockStep step{rules,  *grids[0], *grids[1], colliders,
                         forces, m_seed,    m_steps,   static_cast<float>(to - from)};

    // The grids hold copies, so the boids can be replaced as they go.
    std::atomic<bool> fits = true;
    host.parallelFor(troopsOf(m_boids), [&](int troop) {
        step.advance(troop, m_boids);
        const auto isNear = [](const Boid &boid) { return dot(boid.position, boid.position) < 1e30F; };
        const auto [first, end] = FlockStep::placesOf(troop, m_boids.size());
        if (!std::ranges::all_of(std::span(m_boids).subspan(first, end - first), isNear))
            fits = false;
    });
    ++m_steps;
    m_time = to;
    return fits ? QString() : QStringLiteral("it is too far from the origin to be simulated");
}

void Flock::draw(const NodeView &node, Picture &picture) const
{
    drawBoids(m_boids, m_time, node, picture);
}

std::vector<Particle> Flock::particles() const
{
    std::vector<Particle> all(m_boids.size());
    for (const Boid &boid : m_boids)
        all[boid.id] = {boid.id, static_cast<float>(m_time), toPoint(boid.position), toPoint(boid.velocity)};
    return all;
}

} // namespace marey::particles
