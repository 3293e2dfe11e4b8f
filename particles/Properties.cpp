#include "particles/Properties.h"

namespace marey::particles {

using namespace plugin;

std::vector<PropertySpec> drawn(const QString &group, std::vector<PropertySpec> rows)
{
    for (PropertySpec &row : rows)
        row.group = group;
    return rows;
}

std::vector<PropertySpec> simulated(const QString &group, std::vector<PropertySpec> rows)
{
    for (PropertySpec &row : rows)
        row.affectsSimulation = true;
    return drawn(group, std::move(rows));
}

std::vector<PropertySpec> joined(std::initializer_list<std::vector<PropertySpec>> groups)
{
    std::vector<PropertySpec> rows;
    for (const std::vector<PropertySpec> &group : groups)
        rows.insert(rows.end(), group.begin(), group.end());
    return rows;
}

PropertySpec seedRow()
{
    return {.key = "seed",
            .label = "Seed",
            .type = PropertyType::Integer,
            .defaultValue = 1.0,
            .valid = {-1e15, 1e15},
            .animatable = false,
            .help = "Each number gives another random pattern."};
}

Affine<double> toAffine(const Matrix &matrix)
{
    const auto column = [&](int index) { return Vec3d{matrix[0][index], matrix[1][index], matrix[2][index]}; };
    return {column(0), column(1), column(2), column(3)};
}

Parameter::Parameter(SimulationHost &host, NodeHandle node, const QString &key, int component)
    : m_node(node),
      m_slot(host.slot(node, key) + component),
      m_animated(host.isAnimated(node, m_slot)),
      m_still(host.number(node, m_slot, 0))
{}

} // namespace marey::particles
