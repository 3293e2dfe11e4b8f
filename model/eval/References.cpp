#include "model/eval/References.h"

#include "model/eval/IkBindings.h"
#include "model/eval/Solvers.h"
#include "model/eval/travel/Order.h"

namespace marey::eval {

Result<> checkReferences(const scene::Scene &scene, const scene::Catalog &catalog)
{
    if (const auto bindings = bindIkTargets(scene, catalog); !bindings)
        return bindings.error();
    if (const auto first = nodesNeededFirst(scene, catalog); !first)
        return first.error();
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (scene::isConstraint(scene.node(index)) && !scene.childrenOf(index).empty())
            return Diagnostic{
                QString("\"%1\" is a constraint, and nothing can hang from it").arg(scene.node(index).name)};
    }
    for (const ConstraintBinding &bound : bindConstraints(scene, catalog)) {
        if (bound.target >= bound.subject && bound.target < scene.subtreeEnd(bound.subject))
            return Diagnostic{QString("there is a cycle of references through \"%1\": a constraint's target cannot "
                                      "hang from the node that it moves")
                                  .arg(scene.node(bound.node).name)};
    }
    return {};
}

} // namespace marey::eval
