#include "model/edit/nodes/Walker.h"

#include "model/edit/paths/Walking.h"
#include "model/scene/Biped.h"

namespace marey::edit {

using namespace scene;

namespace {

QSet<NodeId> idsOf(const Scene &scene)
{
    QSet<NodeId> ids;
    for (int index = 0; index < scene.nodeCount(); ++index)
        ids << scene.node(index).id;
    return ids;
}

} // namespace

Result<NodeEdit> addWalker(const Scene &scene, const eval::Context &context, const NodeId &path)
{
    const Result<NodeEdit> added =
        addNode(scene, {.name = "walker", .type = "character", .values = {{"source", QString("walker")}}});
    if (!added)
        return added.error();
    const NodeId &walker = added->nodes.front();

    std::vector<NodePtr> nodes = added->scene.nodes();
    QSet<NodeId> taken = idsOf(added->scene);
    std::ranges::move(bipedFor(walker, taken), std::back_inserter(nodes));
    Result<Scene> made = scene.withNodes(nodes);
    if (made && !path.isEmpty())
        made = walkPath(*made, context, walker, path);
    if (!made)
        return Diagnostic{made.error().cause};
    return NodeEdit{*made, {walker}};
}

Result<NodeEdit> addMannequin(const Scene &scene, const Proportions &proportions)
{
    const Result<NodeEdit> named = addNode(scene, {.name = "mannequin"});
    if (!named)
        return named.error();
    QSet<NodeId> taken = idsOf(named->scene);
    std::vector<NodePtr> nodes = scene.nodes();
    std::ranges::move(mannequinFor(named->nodes.front(), proportions, taken), std::back_inserter(nodes));
    const Result<Scene> made = scene.withNodes(nodes);
    return made ? Result<NodeEdit>({*made, named->nodes}) : Diagnostic{made.error().cause};
}

} // namespace marey::edit
