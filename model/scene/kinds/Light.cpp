#include "model/scene/kinds/Kinds.h"

namespace marey::scene::kinds {

NodeKind::Info light()
{
    return {.type = "light",
            .label = "Light",
            .icon = "light",
            .properties =
                {
                    {.key = "light",
                     .label = "Type",
                     .group = "Light",
                     .type = PropertyType::Choice,
                     .defaultValue = QString("directional"),
                     .choices = {"directional", "point", "spot"},
                     .help = "A directional light shines along its -Z, like the sun; a point light shines all round, "
                             "and a spot in a cone"},
                    {.key = "strength",
                     .label = "Strength",
                     .group = "Light",
                     .defaultValue = 1.0,
                     .valid = {0, 1e6},
                     .slider = Interval{0, 4},
                     .help = "At 1, a surface that faces the light shows its own colour"},
                    {.key = "range",
                     .label = "Range",
                     .group = "Light",
                     .defaultValue = 4.0,
                     .unit = "m",
                     .valid = {1e-4, 1e6},
                     .slider = Interval{0.1, 100},
                     .sliderScale = plugin::SliderScale::Logarithmic,
                     .visibleWhen = {"light", {"point", "spot"}},
                     .help = "The distance at which the light has half its strength"},
                    {.key = "cone",
                     .label = "Cone",
                     .group = "Light",
                     .defaultValue = 50.0,
                     .unit = "°",
                     .valid = {1, 160},
                     .slider = Interval{5, 140},
                     .visibleWhen = {"light", {"spot"}},
                     .help = "The angle across the beam"},
                    {.key = "softness",
                     .label = "Softness",
                     .group = "Light",
                     .defaultValue = 0.3,
                     .valid = {0, 1},
                     .slider = Interval{0, 1},
                     .visibleWhen = {"light", {"spot"}},
                     .help = "The share of the beam that fades towards its edge"},
                    {.key = "shadows",
                     .label = "Shadows",
                     .group = "Light",
                     .type = PropertyType::Bool,
                     .defaultValue = true,
                     .help = "The first four lights that have this on cast shadows"},
                    {.key = "color",
                     .label = "Colour",
                     .group = "Light",
                     .type = PropertyType::Color,
                     .defaultValue = Vec3{1, 1, 1},
                     .valid = {0, 1}},
                },
            .facesBack = true};
}

NodeKind::Info sky()
{
    const auto color = [](const QString &key, const QString &label, const Vec3 &usual, const QString &help) {
        return PropertySpec{.key = key,
                            .label = label,
                            .group = "Sky",
                            .type = PropertyType::Color,
                            .defaultValue = usual,
                            .valid = {0, 1},
                            .help = help};
    };
    return {.type = "sky",
            .label = "Sky",
            .icon = "sky",
            .properties = {color("color", "Zenith", {0.3, 0.5, 0.8}, "The colour of the background overhead"),
                           color("horizon", "Horizon", {0.8, 0.85, 0.9},
                                 "The colour of the background far off, into which the floor fades"),
                           color("floor", "Floor", {0.62, 0.6, 0.57}, "The colour of the endless floor"),
                           {.key = "strength",
                            .label = "Strength",
                            .group = "Sky",
                            .defaultValue = 1.0,
                            .valid = {0, 100},
                            .slider = Interval{0, 3},
                            .help = "How much the sky lights the scene"},
                           {.key = "solid",
                            .label = "Solid floor",
                            .group = "Sky",
                            .type = PropertyType::Bool,
                            .defaultValue = true,
                            .animatable = false,
                            .help = "Whether the floor hides what is under it in a render"}},
            .isPlaceless = true};
}

} // namespace marey::scene::kinds
