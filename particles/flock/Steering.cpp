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
/// In a crowd, so many boids that lie side by side look at the same sample of it, which then stays in the cache.
constexpr std::uint32_t sampleSharers = 128;

Vec3f limited(const Vec3f &vector, float most)
{
    return dot(vector, vector) > most * most ? normalized(vector) * most : vector;
}

Vec3f randomVector(Random random)
{
    return {2 * random.next() - 1, 2 * random.next() - 1, 2 * random.next() - 1};
}

/// The accelerations that one boid feels like.
class Urges
{
public:
    Urges(const FlockStep &step, const NeighborGrid::Entry &self)
        : m_step(step),
          m_rules(step.rules),
          m_boid(self.boid),
          m_index(self.index),
          m_turn(self.index + step.number),
          m_sample(static_cast<std::uint32_t>(&self - step.near.entries().data()) / sampleSharers + step.number)
    {}

    /// At most the weight times the agility, so that a crowd can outweigh every other urge.
    Vec3f separation() const
    {
        if (m_rules.separation <= 0)
            return {};
        Vec3f sum;
        const int stride = m_step.near.search(
            m_boid.position, m_sample, [&](const NeighborGrid::Entry &other, const Vec3f &offset, float squared) {
                if (other.index == m_index)
                    return;
                const float distance = root(squared);
                const Vec3f away = squared > 1e-20F ? offset * (-1 / distance) : randomVector({m_step.seed, m_index});
                sum += away * (1 - distance / m_rules.spacing);
            });
        return limited(sum * static_cast<float>(stride), 2) * (2 * m_rules.separation * m_rules.agility);
    }

    Vec3f alignmentAndCohesion() const
    {
        Vec3f offsets;
        Vec3f velocities;
        float count = 0;
        m_step.far.search(m_boid.position, m_sample, [&](const NeighborGrid::Entry &other, const Vec3f &offset, float) {
            if (other.index == m_index)
                return;
            offsets += offset;
            velocities += other.boid.velocity;
            ++count;
        });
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
        const std::uint64_t whim = (std::uint64_t{m_turn / whimSteps + 1} << 32) | m_index;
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
    /// Taken implicitly, so that no weight overshoots.
    Vec3f matching(const Vec3f &wanted, float weight) const
    {
        const float rate = weight * matchingRate;
        return (wanted - m_boid.velocity) * (rate / (1 + rate * m_step.duration));
    }

    const FlockStep &m_step;
    const FlockRules &m_rules;
    const Boid &m_boid;
    std::uint32_t m_index;
    std::uint32_t m_turn;
    std::uint32_t m_sample;
};

Vec3f withinSpeedLimits(const Vec3f &velocity, const Vec3f &fallbackHeading, const FlockRules &rules)
{
    const float speed = length(velocity);
    const float allowed = std::clamp(speed, rules.minSpeed, rules.maxSpeed);
    return allowed == speed ? velocity : normalized(velocity, normalized(fallbackHeading)) * allowed;
}

} // namespace

Boid FlockStep::next(const NeighborGrid::Entry &self) const
{
    const Boid &boid = self.boid;
    const Urges urges(*this, self);
    const Vec3f wish =
        urges.separation() + urges.alignmentAndCohesion() + urges.destination() + urges.wander() + urges.levelling();
    const Vec3f acceleration =
        urges.avoiding(limited(wish, rules.agility)) + forces.at(boid.position) * rules.forceResponse;
    const Vec3f velocity = withinSpeedLimits(boid.velocity + acceleration * duration, boid.velocity, rules);
    const Vec3f target = boid.position + velocity * duration;
    if (colliders.isEmpty())
        return {target, velocity};

    // Steering can fail, so what still hits a collider slides along it.
    const Vec3f reached = colliders.move(boid.position, target, rules.bodyRadius, {}).position;
    const Vec3f blocked = normalized(reached - target, {});
    return {reached, withinSpeedLimits(velocity - blocked * std::min(0.0F, dot(velocity, blocked)), blocked, rules)};
}

} // namespace marey::particles
