#include "particles/emitter/EmitterNode.h"

#include "particles/Guides.h"
#include "particles/emitter/EmitterState.h"
#include "particles/emitter/Limit.h"

namespace marey::particles {

using namespace plugin;

namespace {

constexpr auto logarithmic = SliderScale::Logarithmic;
/// Far beyond any use, and far below where floats overflow.
constexpr double huge = 1e9;

std::vector<PropertySpec> emissionRows()
{
    return simulated("Emission", {{.key = "period",
                                   .label = "Period",
                                   .defaultValue = 0.01,
                                   .unit = "s",
                                   .valid = {.min = shortestPeriod},
                                   .slider = Interval{1e-4, 1},
                                   .sliderScale = logarithmic,
                                   .help = "The time from one burst to the next."},
                                  {.key = "burst",
                                   .label = "Burst",
                                   .defaultValue = 1.0,
                                   .valid = {0, 1e18},
                                   .slider = Interval{1, 1000},
                                   .sliderScale = logarithmic,
                                   .help = "How many particles are born at once, rounded to a whole number."},
                                  {.key = "lifetime",
                                   .label = "Lifetime",
                                   .defaultValue = 5.0,
                                   .unit = "s",
                                   .valid = notNegative,
                                   .slider = Interval{0, 20}},
                                  {.key = "start",
                                   .label = "Start",
                                   .defaultValue = 0.0,
                                   .unit = "s",
                                   .valid = notNegative,
                                   .help = "The time of the first burst."},
                                  {.key = "stop",
                                   .label = "Stop",
                                   .defaultValue = 86400.0,
                                   .unit = "s",
                                   .valid = notNegative,
                                   .help = "No particle is born after this time."},
                                  {.key = "velocity",
                                   .label = "Velocity",
                                   .type = PropertyType::Vector3,
                                   .defaultValue = Vec3{0, 4, 0},
                                   .unit = "m/s",
                                   .valid = {-huge, huge},
                                   .help = "At birth, in the node's axes."},
                                  {.key = "spread",
                                   .label = "Spread",
                                   .defaultValue = 15.0,
                                   .unit = "°",
                                   .valid = {0, 180},
                                   .slider = Interval{0, 180},
                                   .help = "Half the angle of the cone that particles leave in."},
                                  {.key = "variation",
                                   .label = "Variation",
                                   .defaultValue = 0.0,
                                   .valid = zeroToOne,
                                   .slider = zeroToOne,
                                   .help = "Each particle is slower by a random share of its speed, up to this."},
                                  {.key = "inherit",
                                   .label = "Inherit",
                                   .defaultValue = 0.0,
                                   .valid = {-huge, huge},
                                   .slider = zeroToOne,
                                   .help = "The share of the node's own velocity that particles are born with."},
                                  seedRow()});
}

std::vector<PropertySpec> collisionRows()
{
    return simulated("Collisions",
                     {{.key = "restitution",
                       .label = "Restitution",
                       .defaultValue = 0.5,
                       .valid = zeroToOne,
                       .slider = zeroToOne,
                       .help = "The share of the speed into a surface that bounces back."},
                      {.key = "friction",
                       .label = "Friction",
                       .defaultValue = 0.0,
                       .valid = {0, huge},
                       .slider = zeroToOne,
                       .help = "Slows sliding in proportion to how hard a particle presses on the surface."}});
}

std::vector<PropertySpec> motionRows()
{
    return simulated("Motion", {{.key = "gravity",
                                 .label = "Gravity",
                                 .type = PropertyType::Vector3,
                                 .defaultValue = Vec3{0, -9.81, 0},
                                 .unit = "m/s²",
                                 .valid = {-huge, huge},
                                 .help = "In the world's axes."},
                                {.key = "drag",
                                 .label = "Drag",
                                 .defaultValue = 0.0,
                                 .unit = "kg/s",
                                 .valid = {0, huge},
                                 .slider = Interval{0, 5},
                                 .help = "The force against a particle for each metre a second of its speed."},
                                {.key = "mass",
                                 .label = "Mass",
                                 .defaultValue = 1.0,
                                 .unit = "kg",
                                 .valid = {.min = 1 / huge},
                                 .slider = Interval{0.01, 100},
                                 .sliderScale = logarithmic,
                                 .help = "Heavier particles feel drag and force nodes less."},
                                {.key = "integrator",
                                 .label = "Integrator",
                                 .type = PropertyType::Choice,
                                 .defaultValue = QString("semi-implicit"),
                                 .choices = integratorNames(),
                                 .help = "Midpoint and rk4 follow a fall exactly."},
                                {.key = "step",
                                 .label = "Step",
                                 .defaultValue = 1.0 / 60,
                                 .unit = "s",
                                 .valid = {1e-6, 10},
                                 .animatable = false,
                                 .help = "The solver's fixed step, whatever the frame rate."}});
}

std::vector<PropertySpec> emitterLookRows()
{
    return joined(
        {simulated("Look", {{.key = "radius",
                             .label = "Radius",
                             .defaultValue = 0.02,
                             .unit = "m",
                             .valid = {0, huge},
                             .slider = Interval{0.001, 0.5},
                             .sliderScale = logarithmic},
                            {.key = "endSize",
                             .label = "End size",
                             .defaultValue = 1.0,
                             .valid = {0, huge},
                             .slider = Interval{0, 4},
                             .help = "What the radius has been multiplied by at the end of a particle's life."}}),
         drawn("Look", {{.key = "color",
                         .label = "Colour",
                         .type = PropertyType::Color,
                         .defaultValue = Vec3{0.35, 0.68, 1},
                         .valid = zeroToOne},
                        {.key = "colorOverLife",
                         .label = "Fade colour",
                         .type = PropertyType::Bool,
                         .defaultValue = false,
                         .help = "Blends to a second colour as particles age."},
                        {.key = "endColor",
                         .label = "End colour",
                         .type = PropertyType::Color,
                         .defaultValue = Vec3{1, 1, 1},
                         .valid = zeroToOne,
                         .visibleWhen = {"colorOverLife", {"true"}}},
                        {.key = "glow",
                         .label = "Glow",
                         .type = PropertyType::Bool,
                         .defaultValue = false,
                         .help = "Particles are unlit, add their light together and fade out, as sparks do."},
                        {.key = "streak",
                         .label = "Streak",
                         .defaultValue = 0.025,
                         .unit = "s",
                         .valid = {0, 10},
                         .slider = Interval{0, 0.2},
                         .visibleWhen = {"glow", {"true"}},
                         .help = "A spark trails as far as it goes in this time."}})});
}

void drawCone(const NodeView &node, Picture &picture)
{
    constexpr double reach = 0.35;
    const Affine<double> axes = unscaled(toAffine(node.matrix()));
    const Vec3d along = axes.direction(normalized(vectorOf(node, "velocity")));
    const auto turns = static_cast<float>(numberOf(node, "spread") / 360);
    const Vec3d centre = axes.origin + along * (reach * cosTurns(turns));
    const Vec3d side = perpendicular(along) * (reach * sinTurns(turns));
    const Vec3d other = cross(along, side);
    guideArrow(picture, axes.origin, axes.origin + along * (reach * 1.4));
    guideEllipse(picture, centre, side, other);
    for (const Vec3d &rim : {side, -side, other, -other})
        guideLine(picture, axes.origin, centre + rim);
}

} // namespace

Kind emitterKind()
{
    return {{"particles", "Particles", "particles", SimulationKind::Role::System,
             joined({emissionRows(), collisionRows(), motionRows(), emitterLookRows()})},
            EmitterState::start,
            drawCone};
}

} // namespace marey::particles
