#include "model/scene/kinds/Kinds.h"

namespace marey::scene::kinds {

NodeKind::Info character()
{
    return {.type = "character",
            .label = "Character",
            .icon = "character",
            .properties = {
                {.key = "source",
                 .label = "Source",
                 .type = PropertyType::Text,
                 .defaultValue = QString(),
                 .hidden = true,
                 .help = "The format that the skeleton came in: \"asf\""},
                {.key = "unit",
                 .label = "Unit",
                 .defaultValue = 1.0,
                 .unit = "m",
                 .valid = {.min = 1e-9},
                 .animatable = false,
                 .hidden = true,
                 .help = "Metres per unit of the source; joints and clips are already in metres"},
                {.key = "up",
                 .label = "Up axis",
                 .group = "Capture",
                 .type = PropertyType::Choice,
                 .defaultValue = QString("y"),
                 .affectsSimulation = true,
                 .choices = {"y", "z"},
                 .help = "The axis that pointed up where the motion was captured"},
                {.key = "clamp",
                 .label = "Hold limits",
                 .group = "Capture",
                 .type = PropertyType::Bool,
                 .defaultValue = false,
                 .affectsSimulation = true,
                 .help = "Clamps the captured motion to the joints' limits; the samples stay as they are"},
                {.key = "collides",
                 .label = "Collides",
                 .group = "Capture",
                 .type = PropertyType::Bool,
                 .defaultValue = false,
                 .affectsSimulation = true,
                 .help = "Particles, ropes and cloth bounce off its bones"},
            }};
}

} // namespace marey::scene::kinds
