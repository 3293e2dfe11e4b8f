#include "particles/springs/Rope.h"

#include "particles/Guides.h"
#include "particles/colliders/ColliderSet.h"
#include "particles/forces/ForceSet.h"
#include "particles/springs/HangingChain.h"
#include "particles/springs/NetProperties.h"
#include "particles/springs/Settling.h"
#include "particles/springs/SpringNet.h"

#include <algorithm>

namespace marey::particles {

using namespace plugin;

namespace {

constexpr int mostSegments = 500;

/// Substeps a second, such that the solver adds about a tenth of a millimetre to a hanging rope's length.
double substepRate(int segments, double ropeMass, double endMass)
{
    constexpr double perSegment = 200;
    constexpr double least = 4800;
    constexpr double mostSpringsPerSecond = 5e7;
    const double wanted = perSegment * segments * root(1 + 2 * endMass / ropeMass);
    return std::clamp(wanted, least, std::min(mostSpringsPerSecond / segments, 2e5));
}

class Rope : public SimulationState
{
public:
    Rope(SimulationHost &host, int segments)
        : m_net(host),
          m_length(host, host.system(), "length"),
          m_mass(host, host.system(), "mass"),
          m_endMass(host, host.system(), "endMass"),
          m_end(host.reference(host.system(), "end")),
          m_layout(std::make_shared<NetLayout>(NetLayout::ofChain(segments + 1)))
    {
        for (const Vec3d &joint : firstShape(host, segments))
            m_masses.push_back({joint, {}});
        const Vec3d chord = m_masses.back().position - m_masses.front().position;
        const ColliderSet colliders(host, 0, 0);
        foldOntoPlanes(m_masses, stepWith(host, colliders, -netStep, 0), cross(chord, down(host)));
    }

    std::unique_ptr<SimulationState> clone() const override { return std::make_unique<Rope>(*this); }
    std::size_t bytes() const override { return sizeof(*this) + m_masses.size() * sizeof(PointMass); }
    double step() const override { return netStep; }
    std::vector<Particle> particles() const override { return asParticles(m_masses, m_time); }

    QString advance(SimulationHost &host, double from, double to) override
    {
        const ColliderSet colliders(host, from, to);
        advanceNet(m_masses, stepWith(host, colliders, from, to));
        m_time = to;
        return faultOf(m_masses);
    }

    void draw(const NodeView &node, Picture &picture) const override
    {
        picture.lines.push_back({asPoints(m_masses), static_cast<float>(numberOf(node, "thickness") / 2),
                                 std::get<Vec3>(node.value("color"))});
    }

private:
    Vec3d down(SimulationHost &host) const { return normalized(m_net.gravity.at(host, 0), {0, -1, 0}); }

    std::vector<Vec3d> firstShape(SimulationHost &host, int segments) const
    {
        const Affine<double> axes = unscaled(toAffine(host.matrix(host.system(), 0)));
        const double size = m_length.at(host, 0);
        if (m_end)
            return hangingChain(axes.origin, toAffine(host.matrix(*m_end, 0)).origin, size, segments, down(host));
        const Vec3d direction =
            axes.direction(normalized(VectorParameter(host, host.system(), "direction").at(host, 0), {0, -1, 0}));
        std::vector<Vec3d> joints(segments + 1);
        for (int joint = 0; joint <= segments; ++joint)
            joints[joint] = axes.origin + direction * (size * joint / segments);
        return joints;
    }

    NetStep stepWith(SimulationHost &host, const ColliderSet &colliders, double from, double to) const
    {
        const int segments = static_cast<int>(m_masses.size()) - 1;
        const double mass = m_mass.at(host, to);
        const double endMass = m_endMass.at(host, to);
        const double stiffness = m_net.stiffness.at(host, to);
        const double damper = damperFor(m_net.damping.at(host, to), stiffness, mass + endMass);
        NetStep step{.duration = to - from,
                     .rate = substepRate(segments, mass, endMass),
                     .springs = {{.restLength = m_length.at(host, to) / segments,
                                  .stiffness = stiffness * segments,
                                  .damping = damper * segments,
                                  .formChain = true}},
                     .layout = m_layout.get(),
                     .host = &host,
                     .loads = loads(host, std::max(0.0, (from + to) / 2), mass, endMass),
                     .pins = {{0, toAffine(host.matrix(host.system(), to)).origin}},
                     .colliders = &colliders,
                     .radius = m_net.thickness.at(host, to) / 2,
                     .friction = m_net.friction.at(host, to)};
        if (m_end)
            step.pins.push_back({static_cast<std::uint32_t>(segments), toAffine(host.matrix(*m_end, to)).origin});
        return step;
    }

    std::vector<Load> loads(SimulationHost &host, double time, double mass, double endMass) const
    {
        const ForceSet forces(host, time);
        const double response = m_net.forceResponse.at(host, time);
        const Load common{.mass = mass / static_cast<double>(m_masses.size() - 1),
                          .acceleration = m_net.gravity.at(host, time),
                          .drag = m_net.drag.at(host, time)};
        std::vector<Load> all(m_masses.size(), common);
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i].acceleration += forces.at(toFloat(m_masses[i].position)) * response;
        all.back().mass = common.mass / 2 + endMass;
        return all;
    }

    NetParameters m_net;
    Parameter m_length;
    Parameter m_mass;
    Parameter m_endMass;
    std::optional<NodeHandle> m_end;
    std::shared_ptr<const NetLayout> m_layout;
    std::vector<PointMass> m_masses;
    double m_time = 0;
};

ParticleSystem::Start startRope(SimulationHost &host)
{
    const double segments = std::get<double>(host.stillValue(host.system(), "segments"));
    if (!(segments >= 1 && segments <= mostSegments))
        return {nullptr,
                QStringLiteral("a rope has from 1 to %1 segments, not %2").arg(mostSegments).arg(segments, 0, 'g', 15)};
    return {std::make_unique<Rope>(host, static_cast<int>(segments)), {}};
}

void drawRopeGuides(const NodeView &node, Picture &picture)
{
    const Affine<double> axes = unscaled(toAffine(node.matrix()));
    const double ring = 0.04 + numberOf(node, "thickness");
    guideEllipse(picture, axes.origin, axes.x * ring, axes.y * ring);
    guideEllipse(picture, axes.origin, axes.z * ring, axes.y * ring);
    if (std::get<QString>(node.value("end")).isEmpty())
        guideArrow(picture, axes.origin,
                   axes.origin + axes.direction(normalized(vectorOf(node, "direction"), {0, -1, 0})) * 0.3);
}

} // namespace

Kind ropeKind()
{
    constexpr auto logarithmic = SliderScale::Logarithmic;
    const std::vector<PropertySpec> shape{
        {.key = "length",
         .label = "Length",
         .defaultValue = 1.5,
         .unit = "m",
         .valid = {1e-3, 1e5},
         .slider = Interval{0.1, 20},
         .sliderScale = logarithmic,
         .help = "With nothing pulling on it."},
        {.key = "segments",
         .label = "Segments",
         .type = PropertyType::Integer,
         .defaultValue = 32.0,
         .valid = {1, mostSegments},
         .slider = Interval{1, 100},
         .animatable = false,
         .help = "More bend more smoothly, and take longer."},
        pinRow("end", "End pin", "The node that holds the far end. With none, it hangs free."),
        {.key = "direction",
         .label = "Starts along",
         .type = PropertyType::Vector3,
         .defaultValue = Vec3{1, 0, 0},
         .valid = {-1e6, 1e6},
         .animatable = false,
         .help = "The way a rope with a free end lies at first, in the node's axes."},
    };
    const std::vector<PropertySpec> springs{
        {.key = "mass",
         .label = "Mass",
         .defaultValue = 0.3,
         .unit = "kg",
         .valid = {1e-6, 1e6},
         .slider = Interval{0.01, 10},
         .sliderScale = logarithmic,
         .help = "Of the whole rope."},
        {.key = "endMass",
         .label = "End weight",
         .defaultValue = 0.0,
         .unit = "kg",
         .valid = {0, 1e6},
         .slider = Interval{0, 10},
         .help = "A load on the far end."},
        stiffnessRow(2000, "The pull that would make the whole rope a metre longer."),
        dampingRow(),
    };
    return {{"rope", "Rope", "rope", SimulationKind::Role::System,
             joined({simulated("Rope", shape), simulated("Springs", springs),
                     surroundingRows(0.025,
                                     "At 1, force nodes accelerate the rope as they would a particle of one kilogram."),
                     netLookRows({0.82, 0.66, 0.42})})},
            startRope,
            drawRopeGuides};
}

} // namespace marey::particles
