#include "model/scene/kinds/Kinds.h"

namespace marey::scene::kinds {

NodeKind::Info path()
{
    return {.type = "path",
            .label = "Path",
            .icon = "path",
            .properties = {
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
