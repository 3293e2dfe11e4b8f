#include "model/eval/travel/Performances.h"

#include "model/eval/travel/Sequences.h"
#include "model/eval/travel/Walkers.h"
#include "model/eval/travel/Walks.h"
#include "model/scene/Capture.h"

namespace marey::eval {

using namespace scene;

bool mayPerform(const Scene &scene, int index)
{
    const Node &node = scene.node(index);
    const auto blends = [](const Strip &strip) { return strip.fade > 0 || strip.linesUp; };
    if (node.strips.empty())
        return isWalker(node);
    return node.type == u"character" && (followedPath(scene, index) != Scene::noNode ||
                                         std::any_of(node.strips.begin() + 1, node.strips.end(), blends));
}

Result<Role> roleOf(const Scene &scene, const Catalog &catalog, int character, const Figure &figure)
{
    if (scene.node(character).strips.empty() && isWalker(scene.node(character)))
        return walkerRole(scene, catalog, character, figure);
    if (!scene.node(character).strips.empty() && followedPath(scene, character) != Scene::noNode)
        return walkRole(scene, catalog, character, figure);
    if (playsSequence(scene, character))
        return sequenceRole(scene, catalog, character, figure);
    return Role();
}

} // namespace marey::eval
