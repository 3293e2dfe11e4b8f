#include "particles/springs/Cloth.h"

#include "particles/colliders/ColliderSet.h"
#include "particles/forces/ForceSet.h"
#include "particles/springs/Settling.h"

#include <algorithm>

namespace marey::particles {

using namespace plugin;

namespace {

/// In m/s. Force nodes give newtons, and a cloth needs to know how the air moves.
constexpr double windPerNewton = 2;
/// kg/m³.
constexpr double airDensity = 1.2;
/// The drag coefficient along a cloth, as a share of that across it.
constexpr double skinFriction = 0.1;
/// Eddies near a surface travel at this share of the wind's speed.
constexpr double eddySpeed = 0.45;

/// A smooth pattern from about -1 to 1, with no direction in which it is constant, and features about a unit wide.
double eddies(const Vec3d &point)
{
    constexpr std::array<Vec3d, 3> waves{{{1.13, 0.47, 0.31}, {0.29, -0.37, 1.21}, {-0.79, 0.53, 0.71}}};
    double sum = 0;
    for (const Vec3d &wave : waves) {
        const double turns = dot(wave, point);
        sum += sinTurns(static_cast<float>(turns - std::floor(turns)));
    }
    return sum / 2;
}

} // namespace

Cloth::Cloth(SimulationHost &host, int columns, int rows)
    : m_net(host),
      m_width(host, host.system(), "size", 0),
      m_height(host, host.system(), "size", 1),
      m_density(host, host.system(), "density"),
      m_shear(host, host.system(), "shear"),
      m_bend(host, host.system(), "bend"),
      m_airCatch(host, host.system(), "airCatch"),
      m_flutter(host, host.system(), "flutter"),
      m_weave(std::make_shared<Weave>(columns, rows)),
      m_held(m_weave->held(std::get<QString>(host.stillValue(host.system(), "pin"))))
{
    // A perfectly flat cloth could never buckle, so it starts with ripples too small to see.
    const Affine<double> flat = sheet(host, 0);
    const double ripple = 1e-3 * std::min(length(flat.x), length(flat.y));
    for (std::uint32_t mass = 0; mass < m_weave->at(0, rows); ++mass) {
        const Vec3d place = m_weave->place(mass);
        m_masses.push_back({flat.point(place) + flat.z * (ripple * eddies(place * 2)), {}});
    }
    for (const std::uint32_t mass : m_held)
        m_masses[mass].position = flat.point(m_weave->place(mass));

    std::ranges::transform(cornerKeys, m_cornerNodes.begin(),
                           [&](const char *key) { return host.reference(host.system(), key); });
    if (std::ranges::any_of(m_cornerNodes, [](const auto &node) { return node.has_value(); }))
        reachForCorners(host);

    const ColliderSet colliders(host, 0, 0);
    NetStep step = bareStep(host, -netStep, 0);
    step.colliders = &colliders;
    foldOntoPlanes(m_masses, step, flat.z);
}

Affine<double> Cloth::sheet(SimulationHost &host, double time) const
{
    const Affine<double> axes = unscaled(toAffine(host.matrix(host.system(), time)));
    return {axes.x * m_width.at(host, time), axes.y * m_height.at(host, time), axes.z, axes.origin};
}

/// Spreads the cloth between the nodes that hold its corners, and lets it find its shape before time starts: it would
/// otherwise burst from being squeezed or stretched.
void Cloth::reachForCorners(SimulationHost &host)
{
    std::array<Vec3d, 4> shifts{};
    Vec3d sum;
    double count = 0;
    for (std::size_t corner = 0; corner < shifts.size(); ++corner) {
        if (m_cornerNodes[corner]) {
            shifts[corner] =
                toAffine(host.matrix(*m_cornerNodes[corner], 0)).origin - m_masses[m_weave->corners()[corner]].position;
            sum += shifts[corner];
            ++count;
        }
    }
    for (std::size_t corner = 0; corner < shifts.size(); ++corner) {
        if (!m_cornerNodes[corner] && m_held.empty())
            shifts[corner] = sum * (1 / count);
    }
    for (std::uint32_t mass = 0; mass < m_masses.size(); ++mass) {
        const auto [x, y, z] = m_weave->place(mass);
        m_masses[mass].position +=
            (shifts[0] * (1 - x) + shifts[1] * x) * (1 - y) + (shifts[2] * (1 - x) + shifts[3] * x) * y;
    }

    settle(m_masses, bareStep(host, -netStep, 0), 120);
}

NetStep Cloth::bareStep(SimulationHost &host, double from, double to) const
{
    const Weave &weave = *m_weave;
    const Affine<double> flat = sheet(host, to);
    const double width = m_width.at(host, to);
    const double height = m_height.at(host, to);
    const double cellWidth = width / (weave.columns - 1);
    const double cellHeight = height / (weave.rows - 1);
    const double mass = m_density.at(host, to) * width * height;
    const double damping = m_net.damping.at(host, to);
    const auto family = [&](double restLength, double stiffness, bool pulls) {
        return SpringFamily{restLength, stiffness, damperFor(damping, stiffness, mass), pulls};
    };

    // A thread stands for its share of the cloth's breadth, so the resolution does not change how far the whole
    // stretches.
    const double stiffness = m_net.stiffness.at(host, to);
    const double bend = m_bend.at(host, to);
    constexpr double substepsPerMass = 60;
    NetStep step{.duration = to - from,
                 .rate = substepsPerMass * std::max({weave.columns, weave.rows, 24}),
                 .springs = {family(2 * cellWidth, bend, false), family(2 * cellHeight, bend, false),
                             family(length(Vec3d{cellWidth, cellHeight, 0}), m_shear.at(host, to), true),
                             family(cellWidth, stiffness * height / weave.rows / cellWidth, true),
                             family(cellHeight, stiffness * width / weave.columns / cellHeight, true)},
                 .layout = &weave.layout,
                 .host = &host};
    step.radius = m_net.thickness.at(host, to) / 2;
    step.friction = m_net.friction.at(host, to);
    step.loads.assign(m_masses.size(), {.mass = mass / static_cast<double>(m_masses.size()),
                                        .acceleration = m_net.gravity.at(host, to)});
    for (const std::uint32_t held : m_held)
        step.pins.push_back({held, flat.point(weave.place(held))});
    for (std::size_t corner = 0; corner < m_cornerNodes.size(); ++corner) {
        if (m_cornerNodes[corner])
            step.pins.push_back({weave.corners()[corner], toAffine(host.matrix(*m_cornerNodes[corner], to)).origin});
    }
    return step;
}

/// Pressure grows with the square of the air's speed, and acts along the normal. The eddies that make a real flag wave
/// are not simulated, so a pattern that drifts with the wind stands in for them.
void Cloth::blow(SimulationHost &host, double time, NetStep &step)
{
    const ForceSet forces(host, time);
    const double response = windPerNewton * m_net.forceResponse.at(host, time);
    const double drag = m_net.drag.at(host, time);
    const double flutter = m_flutter.at(host, time);
    const double ratePerSpeed = airDensity / 2 * m_airCatch.at(host, time) / m_density.at(host, time);
    const double eddiesPerMetre = 1.5 / root(m_width.at(host, time) * m_height.at(host, time));
    Vec3d windSum;
    for (int row = 0; row < m_weave->rows; ++row) {
        for (int column = 0; column < m_weave->columns; ++column) {
            const PointMass &mass = m_masses[m_weave->at(column, row)];
            Load &load = step.loads[m_weave->at(column, row)];
            const Vec3d wind = forces.at(toFloat(mass.position)) * response;
            windSum += wind;
            load.normal = m_weave->normal(m_masses, column, row);
            load.airVelocity =
                wind + load.normal * (flutter * length(wind) * eddies(mass.position * eddiesPerMetre - m_drift));
            load.normalDrag = ratePerSpeed * length(load.airVelocity - mass.velocity);
            load.drag = drag + skinFriction * load.normalDrag;
            load.normalDrag *= 1 - skinFriction;
        }
    }
    m_drift += windSum * (eddySpeed * eddiesPerMetre * step.duration / static_cast<double>(m_masses.size()));
}

QString Cloth::advance(SimulationHost &host, double from, double to)
{
    const ColliderSet colliders(host, from, to);
    NetStep step = bareStep(host, from, to);
    step.colliders = &colliders;
    blow(host, (from + to) / 2, step);
    advanceNet(m_masses, step);
    m_time = to;
    return faultOf(m_masses);
}

std::size_t Cloth::bytes() const
{
    return sizeof(*this) + m_masses.size() * sizeof(PointMass) + m_held.size() * sizeof(std::uint32_t);
}

void Cloth::draw(const NodeView &node, Picture &picture) const
{
    picture.surfaces.push_back({m_weave->columns, asPoints(m_masses), std::get<Vec3>(node.value("color"))});
}

} // namespace marey::particles
