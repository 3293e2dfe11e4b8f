#include "model/eval/References.h"

#include "model/eval/IkBindings.h"
#include "model/eval/travel/Order.h"

namespace marey::eval {

Result<> checkReferences(const scene::Scene &scene, const scene::Catalog &catalog)
{
    if (const auto bindings = bindIkTargets(scene, catalog); !bindings)
        return bindings.error();
    if (const auto first = nodesNeededFirst(scene, catalog); !first)
        return first.error();
    return {};
}

} // namespace marey::eval
