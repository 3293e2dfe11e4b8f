#include "model/scene/kinds/Kinds.h"

namespace marey::scene::kinds {

NodeKind::Info camera()
{
    return {.type = "camera",
            .label = "Camera",
            .icon = "camera",
            .properties =
                {
                    {.key = "projection",
                     .label = "Projection",
                     .group = "Camera",
                     .type = PropertyType::Choice,
                     .defaultValue = QString("perspective"),
                     .choices = {"perspective", "orthographic"},
                     .help = "An orthographic camera shows a thing the same size at any distance"},
                    {.key = "fov",
                     .label = "View angle",
                     .group = "Camera",
                     .defaultValue = 40.0,
                     .unit = "°",
                     .valid = {0.1, 179},
                     .slider = Interval{5, 120},
                     .visibleWhen = {"projection", {"perspective"}},
                     .help = "The field of view, from the bottom of the picture to its top"},
                    {.key = "height",
                     .label = "View height",
                     .group = "Camera",
                     .defaultValue = 4.0,
                     .unit = "m",
                     .valid = {1e-4, 1e6},
                     .slider = Interval{0.1, 100},
                     .sliderScale = plugin::SliderScale::Logarithmic,
                     .visibleWhen = {"projection", {"orthographic"}},
                     .help = "The distance from the bottom of the picture to its top"},
                },
            .facesBack = true};
}

} // namespace marey::scene::kinds
