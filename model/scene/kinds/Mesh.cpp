#include "model/scene/kinds/Kinds.h"

namespace marey::scene::kinds {

namespace {

PropertySpec coordinate(const QString &axis, const QString &formula)
{
    return {.key = axis,
            .label = axis.toUpper() + " (u, v, t)",
            .group = "Mesh",
            .type = PropertyType::Text,
            .defaultValue = formula,
            .visibleWhen = {"shape", {"formula"}},
            .help = "An expression of u and v, which run from 0 to 1, and of the time t in seconds"};
}

} // namespace

PropertySpec groundProperty()
{
    return {.key = "ground",
            .label = "Ground",
            .group = "Mesh",
            .type = PropertyType::Bool,
            .defaultValue = false,
            .affectsSimulation = true,
            .help = "Paths lie on it, feet stand on it and particles bounce off it, as it is at frame 0"};
}

NodeKind::Info mesh()
{
    return {.type = "mesh",
            .label = "Mesh",
            .icon = "mesh",
            .properties = {
                {.key = "shape",
                 .label = "Shape",
                 .group = "Mesh",
                 .type = PropertyType::Choice,
                 .defaultValue = QString("sphere"),
                 .choices = {"sphere", "box", "cylinder", "cone", "capsule", "torus", "plane", "formula"}},
                coordinate("x", "2 * u - 1"),
                coordinate("y", "0.3 + 0.2 * sin(pi * (3 * u - t)) * cos(2 * pi * v)"),
                coordinate("z", "1 - 2 * v"),
                {.key = "size",
                 .label = "Size",
                 .group = "Mesh",
                 .type = PropertyType::Vector3,
                 .defaultValue = Vec3{1, 1, 1},
                 .uniform = true,
                 .help = "Stretches the shape, but not the node's children"},
                {.key = "tube",
                 .label = "Tube radius",
                 .group = "Mesh",
                 .defaultValue = 0.25,
                 .valid = {.min = 0},
                 .slider = Interval{0.01, 1},
                 .visibleWhen = {"shape", {"torus"}},
                 .help = "The thickness of the ring, whose own radius is 1"},
                {.key = "resolution",
                 .label = "Resolution",
                 .group = "Mesh",
                 .type = PropertyType::Integer,
                 .defaultValue = 48.0,
                 .valid = {3, 1024},
                 .slider = Interval{3, 128},
                 .visibleWhen = {"shape", {"sphere", "cylinder", "cone", "capsule", "torus", "plane", "formula"}},
                 .help = "The number of steps round the shape"},
                {.key = "color",
                 .label = "Colour",
                 .group = "Mesh",
                 .type = PropertyType::Color,
                 .defaultValue = Vec3{0.7, 0.72, 0.76},
                 .valid = {0, 1}},
                {.key = "roughness",
                 .label = "Roughness",
                 .group = "Mesh",
                 .defaultValue = 0.6,
                 .valid = {0, 1},
                 .slider = Interval{0, 1},
                 .help = "From polished, at 0, to matt"},
                {.key = "metalness",
                 .label = "Metalness",
                 .group = "Mesh",
                 .defaultValue = 0.0,
                 .valid = {0, 1},
                 .slider = Interval{0, 1},
                 .help = "At 1 it is a metal, which reflects in its own colour"},
                {.key = "emission",
                 .label = "Emission",
                 .group = "Mesh",
                 .defaultValue = 0.0,
                 .valid = {0, 1000},
                 .slider = Interval{0, 8},
                 .help = "How brightly it glows in its colour. To light other things, put a light inside it"},
                groundProperty(),
            }};
}

} // namespace marey::scene::kinds
