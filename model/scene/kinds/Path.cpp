#include "model/scene/kinds/Kinds.h"

namespace marey::scene::kinds {

NodeKind::Info path()
{
    return {.type = "path",
            .label = "Path",
            .icon = "path",
            .properties = {
                {.key = "even",
                 .label = "Even pace",
                 .group = "Path",
                 .type = PropertyType::Bool,
                 .defaultValue = false,
                 .affectsSimulation = true,
                 .help = "Goes at one speed from each rest to the next, whatever the times of the points between"},
                {.key = "drapes",
                 .label = "On ground",
                 .group = "Path",
                 .type = PropertyType::Bool,
                 .defaultValue = true,
                 .affectsSimulation = true,
                 .help = "Takes the height of any mesh that is marked as ground"},
                {.key = "closed",
                 .label = "Closed",
                 .group = "Path",
                 .type = PropertyType::Bool,
                 .defaultValue = false,
                 .affectsSimulation = true,
                 .help = "Joins the last point to the first, and goes round for ever"},
                {.key = "closing",
                 .label = "Closing time",
                 .group = "Path",
                 .unit = "s",
                 .valid = {0, 1e6},
                 .animatable = false,
                 .affectsSimulation = true,
                 .visibleWhen = {"closed", {"true"}},
                 .help = "The time from the last point back to the first; 0 takes the mean of the other gaps"},
            }};
}

} // namespace marey::scene::kinds
