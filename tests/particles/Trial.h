#pragma once

#include "model/eval/simulation/Simulations.h"
#include "tests/support/Support.h"

#include <marey/plugin/ParticleSystem.h>

#include <Eigen/Geometry>

/// Fails the test, showing the distance, unless the two vectors are within `tolerance` of each other.
#define VERIFY_CLOSE(actual, expected, tolerance) VERIFY_NEAR(((actual) - (expected)).norm(), 0, tolerance)

namespace marey::test {

using Vector = Eigen::Vector3d;

inline Vector positionOf(const plugin::Particle &particle)
{
    return Eigen::Vector3f(particle.position.data()).cast<double>();
}
inline Vector velocityOf(const plugin::Particle &particle)
{
    return Eigen::Vector3f(particle.velocity.data()).cast<double>();
}

/// Members for a system that has one particle, born at time 0 and aimed exactly.
inline const QString single = "'stop': 0, 'lifetime': 1000, 'spread': 0, ";

/// A scene of a `particles` node "p", simulated by the real plugin. Its JSON is written with single quotes.
class Trial
{
public:
    explicit Trial(const QString &members, const QString &otherNodes = {}, eval::SimulationLimits limits = {});

    /// None if it fails.
    std::vector<plugin::Particle> at(double time);
    /// The oldest; there must be one.
    plugin::Particle first(double time) { return at(time).at(0); }
    /// Empty if it does not fail.
    QString failureAt(double time) { return stateAt(time).failure; }
    plugin::Picture pictureAt(double time);
    eval::SystemState stateAt(double time);
    /// Of all of the scene's systems.
    std::vector<eval::SystemState> statesAt(double time)
    {
        return m_simulations.towards(time, [](double) { return true; });
    }
    const eval::Simulations &simulations() const { return m_simulations; }

private:
    scene::Scene m_scene;
    eval::Simulations m_simulations;
};

} // namespace marey::test
