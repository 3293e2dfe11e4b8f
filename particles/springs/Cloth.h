#pragma once

#include "particles/springs/NetProperties.h"
#include "particles/springs/Weave.h"

namespace marey::particles {

class Cloth : public plugin::SimulationState
{
public:
    /// The properties that pin corners to nodes, in the order of Weave::corners.
    static constexpr std::array<const char *, 4> cornerKeys{"bottomLeft", "bottomRight", "topLeft", "topRight"};

    Cloth(plugin::SimulationHost &host, int columns, int rows);

    std::unique_ptr<SimulationState> clone() const override { return std::make_unique<Cloth>(*this); }
    std::size_t bytes() const override;
    double step() const override { return netStep; }
    QString advance(plugin::SimulationHost &host, double from, double to) override;
    void draw(const plugin::NodeView &node, plugin::Picture &picture) const override;
    std::vector<plugin::Particle> particles() const override { return asParticles(m_masses, m_time); }

private:
    /// From Weave::place to the world. Its x and y are as long as the cloth's edges.
    Affine<double> sheet(plugin::SimulationHost &host, double time) const;
    void reachForCorners(plugin::SimulationHost &host);
    /// Springs, weights and pins; no air and no colliders.
    NetStep bareStep(plugin::SimulationHost &host, double from, double to) const;
    void blow(plugin::SimulationHost &host, double time, NetStep &step);

    NetParameters m_net;
    Parameter m_width;
    Parameter m_height;
    Parameter m_density;
    Parameter m_shear;
    Parameter m_bend;
    Parameter m_airCatch;
    Parameter m_flutter;
    std::shared_ptr<const Weave> m_weave;
    std::vector<std::uint32_t> m_held;
    std::array<std::optional<plugin::NodeHandle>, 4> m_cornerNodes;
    std::vector<PointMass> m_masses;
    /// How far the wind has carried its eddies.
    Vec3d m_drift;
    double m_time = 0;
};

} // namespace marey::particles
