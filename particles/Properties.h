#pragma once

#include "particles/math/Affine.h"

#include <marey/plugin/ParticleSystem.h>

namespace marey::particles {

inline constexpr plugin::Interval notNegative{.min = 0};
inline constexpr plugin::Interval zeroToOne{0, 1};

/// The rows under one heading, each marked as affecting the simulation.
std::vector<plugin::PropertySpec> simulated(const QString &group, std::vector<plugin::PropertySpec> rows);
/// The same for rows that only change the picture.
std::vector<plugin::PropertySpec> drawn(const QString &group, std::vector<plugin::PropertySpec> rows);
std::vector<plugin::PropertySpec> joined(std::initializer_list<std::vector<plugin::PropertySpec>> groups);

plugin::PropertySpec seedRow();

inline Vec3d toVec(const plugin::Vec3 &value)
{
    return {value[0], value[1], value[2]};
}
Affine<double> toAffine(const plugin::Matrix &matrix);

inline double numberOf(const plugin::NodeView &node, const QString &key)
{
    return std::get<double>(node.value(key));
}
inline Vec3d vectorOf(const plugin::NodeView &node, const QString &key)
{
    return toVec(std::get<plugin::Vec3>(node.value(key)));
}

/// A node's numeric property, looked up once to be read at many times.
class Parameter
{
public:
    Parameter(plugin::SimulationHost &host, plugin::NodeHandle node, const QString &key, int component = 0);

    bool isAnimated() const { return m_animated; }
    double at(plugin::SimulationHost &host, double time) const
    {
        return m_animated ? host.number(m_node, m_slot, time) : m_still;
    }

private:
    plugin::NodeHandle m_node;
    int m_slot;
    bool m_animated;
    double m_still;
};

class VectorParameter
{
public:
    VectorParameter(plugin::SimulationHost &host, plugin::NodeHandle node, const QString &key)
        : m_x(host, node, key, 0), m_y(host, node, key, 1), m_z(host, node, key, 2)
    {}

    Vec3d at(plugin::SimulationHost &host, double time) const
    {
        return {m_x.at(host, time), m_y.at(host, time), m_z.at(host, time)};
    }

private:
    Parameter m_x;
    Parameter m_y;
    Parameter m_z;
};

} // namespace marey::particles
