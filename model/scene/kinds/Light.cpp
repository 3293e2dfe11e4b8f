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
                     .choices = {"directional", "point"},
                     .help = "A directional light shines along its -Z, like the sun; a point light shines all round"},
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
                     .visibleWhen = {"light", {"point"}},
                     .help = "The distance at which the light has half its strength"},
                    {.key = "shadows",
                     .label = "Shadows",
                     .group = "Light",
                     .type = PropertyType::Bool,
                     .defaultValue = true,
                     .help = "The first light that has this on casts the scene's shadows"},
                    {.key = "color",
                     .label = "Colour",
                     .group = "Light",
                     .type = PropertyType::Color,
                     .defaultValue = Vec3{1, 1, 1},
                     .valid = {0, 1}},
                },
            .facesBack = true};
}

} // namespace marey::scene::kinds
