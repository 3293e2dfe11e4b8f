#include "model/scene/kinds/Kinds.h"

namespace marey::scene::kinds {

std::vector<NodeKind::Info> builtIn()
{
    return {{.type = "group", .label = "Group", .icon = "group"},
            mesh(),
            {.type = "model", .label = "Imported Mesh", .icon = "mesh", .properties = {groundProperty()}},
            joint(),
            ikTarget(),
            parentConstraint(),
            aimConstraint(),
            camera(),
            light(),
            sky(),
            character(),
            path()};
}

} // namespace marey::scene::kinds
