#pragma once

#include "particles/Properties.h"

/// What a rope and a cloth have in common.
namespace marey::particles {

/// In seconds: how often pins, colliders, forces and curves are read.
inline constexpr double netStep = 1.0 / 240;

struct NetParameters {
    explicit NetParameters(plugin::SimulationHost &host);

    Parameter stiffness;
    Parameter damping;
    VectorParameter gravity;
    Parameter drag;
    Parameter forceResponse;
    Parameter thickness;
    Parameter friction;
};

plugin::PropertySpec stiffnessRow(double value, const QString &help);
plugin::PropertySpec dampingRow();
plugin::PropertySpec pinRow(const QString &key, const QString &label, const QString &help);
/// Gravity, air and collisions.
std::vector<plugin::PropertySpec> surroundingRows(double thickness, const QString &forceHelp);
std::vector<plugin::PropertySpec> netLookRows(const plugin::Vec3 &color);

/// The damper, in N s/m, that gives a mass on a spring this share of critical damping.
inline double damperFor(double ratio, double stiffness, double mass)
{
    return 2 * ratio * root(stiffness * mass);
}

} // namespace marey::particles
