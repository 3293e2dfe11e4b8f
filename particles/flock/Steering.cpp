#include "particles/flock/Steering.h"

#include "particles/colliders/ColliderSet.h"
#include "particles/forces/ForceSet.h"
#include "particles/math/Random.h"

#include <algorithm>

namespace marey::particles {

namespace {

/// Per second: how quickly a weight of 1 brings a boid to the velocity that it wants.
constexpr float matchingRate = 2;
/// A boid keeps to one whim for so many steps.
constexpr std::uint32_t whimSteps = 32;

Vec3f limited(const Vec3f &vector, float most)
{
    return dot(vector, vector) > most * most ? normalized(vector) * most : vector;
}

Vec3f randomVector(Random random)
{
    return {2 * random.next() - 1, 2 * random.next() - 1, 2 * random.next() - 1};
}

float total(Float4 lanes)
{
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

Vec3f total(const Vec<Float4> &lanes)
{
    return {total(lanes.x), total(lanes.y), total(lanes.z)};
}

/// The accelerations that one boid feels like.
class Urges
{
public:
    Urges(const FlockStep &step, const Boid &boid)
        : m_step(step), m_rules(step.rules), m_boid(boid), m_turn(boid.id + step.number)
    {}

    /// At most the weight times the agility, so that a crowd can outweigh every other urge.
    Vec3f separation(const NeighborGrid::Sample &near) const
    {
        Vec<Float4> sum;
        Float4 coincident{};
        const float perSpacing = 1 / m_rules.spacing;
        forEachFour(near, m_rules.spacing, [&](int, const Vec<Float4> &offset, Float4 squared, Mask<Float4> counts) {
            const Mask<Float4> isApart = squared > 1e-20F;
            sum += offset * ((counts & isApart) ? perSpacing - 1 / root(squared) : Float4{});
            coincident += (counts & ~isApart) ? splat<Float4>(1) : Float4{};
        });
        Vec3f away = total(sum);
        if (any(coincident > 0))
            away += randomVector({m_step.seed, m_boid.id}) * total(coincident);
        return limited(away * static_cast<float>(near.stride), 2) * (2 * m_rules.separation * m_rules.agility);
    }

    Vec3f alignmentAndCohesion(const NeighborGrid::Sample &far) const
    {
        Vec<Float4> places;
        Vec<Float4> headings;
        Float4 seen{};
        forEachFour(far, m_rules.sight, [&](int at, const Vec<Float4> &offset, Float4, Mask<Float4> counts) {
            const Float4 weight = counts ? splat<Float4>(1) : Float4{};
            places += offset * weight;
            headings +=
                Vec<Float4>{load<Float4>(&far.vx[at]), load<Float4>(&far.vy[at]), load<Float4>(&far.vz[at])} * weight;
            seen += weight;
        });
        const Vec3f offsets = total(places);
        const Vec3f velocities = total(headings);
        const float count = total(seen);
        if (count == 0)
            return {};
        return matching(velocities * (1 / count), m_rules.alignment) +
               offsets * (m_rules.cohesion * m_rules.agility / (2 * count * m_rules.sight));
    }

    /// To the goal, slowing as it gets there; or with no goal, back into range.
    Vec3f destination() const
    {
        if (m_rules.goal)
            return matching(limited(*m_rules.goal - m_boid.position, m_rules.maxSpeed), m_rules.goalWeight / 2);
        const Vec3f homewards = m_rules.home - m_boid.position;
        const float beyond = std::clamp(2 * (length(homewards) / m_rules.range - 1), 0.0F, 2.0F);
        return normalized(homewards) * (beyond * m_rules.agility);
    }

    /// A whim, and the wish to cruise halfway between the speed limits unless there is a goal to set the pace.
    Vec3f wander() const
    {
        const std::uint64_t whim = (std::uint64_t{m_turn / whimSteps + 1} << 32) | m_boid.id;
        const Vec3f urge = randomVector({m_step.seed, whim}) * (m_rules.wander * m_rules.agility / 2);
        const Vec3f cruising = normalized(m_boid.velocity, {}) * ((m_rules.minSpeed + m_rules.maxSpeed) / 2);
        return m_rules.goal ? urge : urge + matching(cruising, 0.5F);
    }

    Vec3f levelling() const { return matching({m_boid.velocity.x, 0, m_boid.velocity.z}, m_rules.levelling); }

    /// Takes over from `others` as a collider comes near: it turns a boid along the surface, and away from it.
    Vec3f avoiding(const Vec3f &others) const
    {
        if (m_rules.avoidDistance <= 0)
            return others;
        Vec3f sum;
        float alarm = 0;
        for (const Collider &collider : m_step.colliders.colliders()) {
            if (!mayTouch(collider, m_boid.position, m_boid.position, m_rules.avoidDistance + m_rules.bodyRadius))
                continue;
            const Nearest<float> nearest = nearestOn(collider, m_boid.position, m_boid.position);
            const float closeness =
                std::clamp(1 - (nearest.distance - m_rules.bodyRadius) / m_rules.avoidDistance, 0.0F, 1.0F);
            const Vec3f relative = m_boid.velocity - carryingVelocity(collider, m_boid.position);
            const float approach = std::max(0.0F, -dot(normalized(relative, {}), nearest.normal));
            const Vec3f aside =
                normalized(relative - nearest.normal * dot(relative, nearest.normal), perpendicular(nearest.normal));
            const float urgency = closeness * (closeness + 4 * approach);
            sum += (nearest.normal + aside * approach) * urgency;
            alarm = std::max(alarm, std::min(urgency, 1.0F));
        }
        return limited(others * (1 - alarm) + sum * (2 * m_rules.agility), m_rules.agility);
    }

private:
    /// Calls `visit(at, offsets, squaredDistances, counts)`. Those count that are within the radius, and not itself.
    MAREY_INLINE void forEachFour(const NeighborGrid::Sample &sample, float radius, const auto &visit) const
    {
        const Vec<Float4> place = splat<Float4>(m_boid.position);
        for (int at = 0; at < sample.count; at += 4) {
            const Vec<Float4> offset =
                Vec<Float4>{load<Float4>(&sample.x[at]), load<Float4>(&sample.y[at]), load<Float4>(&sample.z[at])} -
                place;
            const Float4 squared = dot(offset, offset);
            visit(at, offset, squared,
                  (squared < radius * radius) & (load<Float4>(&sample.id[at]) != static_cast<float>(m_boid.id)));
        }
    }

    /// Taken implicitly, so that no weight overshoots.
    Vec3f matching(const Vec3f &wanted, float weight) const
    {
        const float rate = weight * matchingRate;
        return (wanted - m_boid.velocity) * (rate / (1 + rate * m_step.duration));
    }

    const FlockStep &m_step;
    const FlockRules &m_rules;
    const Boid &m_boid;

    std::uint32_t m_turn;
};

Vec3f withinSpeedLimits(const Vec3f &velocity, const Vec3f &fallbackHeading, const FlockRules &rules)
{
    const float speed = length(velocity);
    const float allowed = std::clamp(speed, rules.minSpeed, rules.maxSpeed);
    return allowed == speed ? velocity : normalized(velocity, normalized(fallbackHeading)) * allowed;
}

Boid moved(const FlockStep &step, const Boid &boid, const NeighborGrid::Sample &near, const NeighborGrid::Sample &far)
{
    const FlockRules &rules = step.rules;
    const Urges urges(step, boid);
    const Vec3f wish = urges.separation(near) + urges.alignmentAndCohesion(far) + urges.destination() + urges.wander() +
                       urges.levelling();
    const Vec3f acceleration =
        urges.avoiding(limited(wish, rules.agility)) + step.forces.at(boid.position) * rules.forceResponse;
    const Vec3f velocity = withinSpeedLimits(boid.velocity + acceleration * step.duration, boid.velocity, rules);
    const Vec3f target = boid.position + velocity * step.duration;
    if (step.colliders.isEmpty())
        return {target, velocity, boid.id};

    // Steering can fail, so what still hits a collider slides along it.
    const Vec3f reached = step.colliders.move(boid.position, target, rules.bodyRadius, {}).position;
    const Vec3f blocked = normalized(reached - target, {});
    return {reached, withinSpeedLimits(velocity - blocked * std::min(0.0F, dot(velocity, blocked)), blocked, rules),
            boid.id};
}

[[gnu::flatten]] void moveTroop(const FlockStep &step, std::size_t troop, std::span<Boid> boids)
{
    NeighborGrid::Lookout nearby(step.near, static_cast<std::uint32_t>(troop) + step.number);
    NeighborGrid::Lookout afar(step.far, static_cast<std::uint32_t>(troop) + step.number);
    for (auto [at, end] = FlockStep::placesOf(troop, boids.size()); at < end; ++at) {
        const Boid &boid = step.near.entries()[at];
        boids[at] = moved(step, boid, nearby.around(boid.position), afar.around(boid.position));
    }
}

#ifdef __x86_64__
/// The same operations, in fewer instructions.
[[gnu::flatten, gnu::target("avx2")]] void moveTroopWithAvx2(const FlockStep &step, std::size_t troop,
                                                             std::span<Boid> boids)
{
    moveTroop(step, troop, boids);
}
#endif

} // namespace

void FlockStep::advance(std::size_t troopNumber, std::span<Boid> boids) const
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return moveTroopWithAvx2(*this, troopNumber, boids);
#endif
    moveTroop(*this, troopNumber, boids);
}

} // namespace marey::particles
