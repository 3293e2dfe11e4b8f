#include "particles/forces/ForceNodes.h"

#include "particles/Guides.h"
#include "particles/Properties.h"

namespace marey::particles {

using namespace plugin;

namespace {

constexpr Interval forces{-1e9, 1e9};
constexpr Interval lengths{1e-4, 1e9};

PropertySpec strengthRow(double value, Interval slider, const QString &help)
{
    return {.key = "strength",
            .label = "Strength",
            .defaultValue = value,
            .unit = "N",
            .valid = forces,
            .slider = slider,
            .help = help};
}

PropertySpec radiusRow()
{
    return {.key = "radius",
            .label = "Radius",
            .defaultValue = 1.0,
            .unit = "m",
            .valid = lengths,
            .slider = Interval{0.05, 10},
            .sliderScale = SliderScale::Logarithmic,
            .help = "The distance at which the force is strongest."};
}

Kind force(const char *type, const QString &label, std::vector<PropertySpec> rows, decltype(Kind::draw) draw)
{
    return {{type, label, type, SimulationKind::Role::Influence, simulated(label, std::move(rows))}, nullptr, draw};
}

void drawWind(const NodeView &node, Picture &picture)
{
    const Affine<double> axes = unscaled(toAffine(node.matrix()));
    const Vec3d along =
        axes.direction(normalized(vectorOf(node, "direction"))) * (numberOf(node, "strength") < 0 ? -1 : 1);
    const Vec3d side = perpendicular(along) * 0.2;
    const Vec3d up = cross(along, side);
    guideEllipse(picture, axes.origin, side, up);
    for (const Vec3d &offset : {side, -side, up, -up})
        guideArrow(picture, axes.origin + offset, axes.origin + offset + along * 0.6);
}

void drawTurbulence(const NodeView &node, Picture &picture)
{
    constexpr float pieces = 32;
    const Affine<double> axes = unscaled(toAffine(node.matrix()));
    for (const float row : {-1.0F, 0.0F, 1.0F}) {
        const auto at = [&](float part) {
            return axes.point(Vec3d{0.6 * (part - 0.5), 0.14 * row + 0.05 * sinTurns(2 * part + row / 8),
                                    0.05 * cosTurns(2 * part + row / 8)});
        };
        for (int piece = 0; piece < pieces; ++piece)
            guideLine(picture, at(piece / pieces), at((piece + 1) / pieces));
    }
}

void drawAttractor(const NodeView &node, Picture &picture)
{
    const Affine<double> axes = unscaled(toAffine(node.matrix()));
    const double radius = numberOf(node, "radius");
    const bool attracts = numberOf(node, "strength") >= 0;
    guideEllipse(picture, axes.origin, axes.x * radius, axes.z * radius);
    for (const Vec3d &axis : {axes.x, -axes.x, axes.y, -axes.y, axes.z, -axes.z}) {
        const Vec3d outer = axes.origin + axis * radius;
        const Vec3d inner = axes.origin + axis * (radius * 0.3);
        guideArrow(picture, attracts ? outer : inner, attracts ? inner : outer);
    }
}

void drawVortex(const NodeView &node, Picture &picture)
{
    const Affine<double> axes = unscaled(toAffine(node.matrix()));
    const double radius = numberOf(node, "radius");
    const double sense = numberOf(node, "strength") < 0 ? -1 : 1;
    guideLine(picture, axes.origin - axes.y * (radius / 2), axes.origin + axes.y * radius);
    guideEllipse(picture, axes.origin, axes.x * radius, axes.z * radius);
    for (const Vec3d &axis : {axes.x, -axes.x, axes.z, -axes.z}) {
        const Vec3d rim = axes.origin + axis * radius;
        guideArrow(picture, rim, rim + cross(axes.y, axis) * (sense * radius * 0.4));
    }
}

} // namespace

Kind windKind()
{
    return force(windType, "Wind",
                 {strengthRow(3, {0, 30}, "The push on each particle, the same everywhere."),
                  {.key = "direction",
                   .label = "Direction",
                   .type = PropertyType::Vector3,
                   .defaultValue = Vec3{1, 0, 0},
                   .help = "The way it blows, in the node's axes."}},
                 drawWind);
}

Kind turbulenceKind()
{
    return force(turbulenceType, "Turbulence",
                 {strengthRow(5, {0, 30}, "The typical push on a particle."),
                  {.key = "size",
                   .label = "Size",
                   .defaultValue = 1.5,
                   .unit = "m",
                   .valid = lengths,
                   .slider = Interval{0.1, 20},
                   .sliderScale = SliderScale::Logarithmic,
                   .help = "The typical width of a pair of eddies."},
                  {.key = "frequency",
                   .label = "Frequency",
                   .defaultValue = 0.5,
                   .unit = "Hz",
                   .valid = {0, 1e6},
                   .slider = Interval{0, 5},
                   .help = "How quickly the eddies change."},
                  seedRow()},
                 drawTurbulence);
}

Kind attractorKind()
{
    return force(attractorType, "Attractor",
                 {strengthRow(15, {-50, 50}, "The pull at the radius; below zero it repels."), radiusRow()},
                 drawAttractor);
}

Kind vortexKind()
{
    return force(vortexType, "Vortex",
                 {strengthRow(6, {-30, 30}, "The push around the node's Y axis, at the radius."),
                  {.key = "pull",
                   .label = "Pull",
                   .defaultValue = 6.0,
                   .unit = "N",
                   .valid = forces,
                   .slider = Interval{-30, 30},
                   .help = "The pull towards the axis, at the radius."},
                  radiusRow()},
                 drawVortex);
}

} // namespace marey::particles
