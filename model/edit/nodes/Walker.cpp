#include "model/edit/nodes/Walker.h"

#include "model/edit/paths/Walking.h"
#include "model/scene/Biped.h"

namespace marey::edit {

using namespace scene;

Result<NodeEdit> addWalker(const Scene &scene, const eval::Context &context, const NodeId &path)
{
    const Result<NodeEdit> added =
        addNode(scene, {.name = "walker", .type = "character", .values = {{"source", QString("walker")}}});
    if (!added)
        return added.error();
    const NodeId &walker = added->nodes.front();

    std::vector<NodePtr> nodes = added->scene.nodes();
    QSet<NodeId> taken;
    for (const NodePtr &node : nodes)
        taken << node->id;
    std::ranges::move(bipedFor(walker, taken), std::back_inserter(nodes));
    Result<Scene> made = scene.withNodes(nodes);
    if (made && !path.isEmpty())
        made = walkPath(*made, context, walker, path);
    if (!made)
        return Diagnostic{made.error().cause};
    return NodeEdit{*made, {walker}};
}

} // namespace marey::edit
