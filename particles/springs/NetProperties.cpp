#include "particles/springs/NetProperties.h"

namespace marey::particles {

using namespace plugin;

NetParameters::NetParameters(SimulationHost &host)
    : stiffness(host, host.system(), "stiffness"),
      damping(host, host.system(), "damping"),
      gravity(host, host.system(), "gravity"),
      drag(host, host.system(), "drag"),
      forceResponse(host, host.system(), "forceResponse"),
      thickness(host, host.system(), "thickness"),
      friction(host, host.system(), "friction")
{}

PropertySpec stiffnessRow(double value, const QString &help)
{
    return {.key = "stiffness",
            .label = "Stiffness",
            .defaultValue = value,
            .unit = "N/m",
            .valid = {1e-3, 1e12},
            .slider = Interval{10, 1e6},
            .sliderScale = SliderScale::Logarithmic,
            .help = help};
}

PropertySpec dampingRow()
{
    return {.key = "damping",
            .label = "Damping",
            .defaultValue = 0.2,
            .valid = {0, 1e3},
            .slider = zeroToOne,
            .help = "How soon the springs stop bouncing: 0 is never, and 1 is at once."};
}

PropertySpec pinRow(const QString &key, const QString &label, const QString &help)
{
    return {.key = key, .label = label, .type = PropertyType::Reference, .defaultValue = QString(), .help = help};
}

std::vector<PropertySpec> surroundingRows(double thickness, const QString &forceHelp)
{
    return joined({
        simulated("Forces",
                  {
                      {.key = "gravity",
                       .label = "Gravity",
                       .type = PropertyType::Vector3,
                       .defaultValue = Vec3{0, -9.81, 0},
                       .unit = "m/s²",
                       .valid = {-1e6, 1e6},
                       .help = "In world space."},
                      {.key = "drag",
                       .label = "Drag",
                       .defaultValue = 0.3,
                       .unit = "/s",
                       .valid = {0, 1e6},
                       .slider = Interval{0, 10},
                       .help = "The rate at which the air slows every part."},
                      {.key = "forceResponse",
                       .label = "Force nodes",
                       .defaultValue = 1.0,
                       .valid = {0, 1e3},
                       .slider = Interval{0, 5},
                       .help = forceHelp},
                  }),
        simulated("Collisions",
                  {
                      {.key = "thickness",
                       .label = "Thickness",
                       .defaultValue = thickness,
                       .unit = "m",
                       .valid = {1e-4, 100},
                       .slider = Interval{0.002, 0.2},
                       .sliderScale = SliderScale::Logarithmic,
                       .help = "Its middle stays half of this from every collider."},
                      {.key = "friction",
                       .label = "Friction",
                       .defaultValue = 0.5,
                       .valid = {0, 1e3},
                       .slider = Interval{0, 2},
                       .help = "The steepest slope, as rise over run, on which it does not slide."},
                  }),
    });
}

std::vector<PropertySpec> netLookRows(const Vec3 &color)
{
    return drawn(
        "Look",
        {{.key = "color", .label = "Colour", .type = PropertyType::Color, .defaultValue = color, .valid = zeroToOne}});
}

} // namespace marey::particles
