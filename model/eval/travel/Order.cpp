#include "model/eval/travel/Order.h"

#include "model/scene/Capture.h"

namespace marey::eval {

using namespace scene;

namespace {

/// What must be evaluated before the node; its parent comes last.
std::array<int, 5> needsOf(const Scene &scene, const Catalog &catalog, int index)
{
    const auto [left, right, seen] = cueNodes(scene, catalog, index);
    return {followedPath(scene, index), left, right, seen, scene.parentOf(index)};
}

} // namespace

std::array<int, 3> cueNodes(const Scene &scene, const Catalog &catalog, int index)
{
    const Node &node = scene.node(index);
    if (!isWalker(node))
        return {Scene::noNode, Scene::noNode, Scene::noNode};
    const auto resolve = [&](const char *key) {
        return scene.indexOf(NodeId(catalog.kindOf(node).get<QString>(node, key)));
    };
    return {resolve("reach.left"), resolve("reach.right"), resolve("look.at")};
}

Result<std::vector<int>> nodesNeededFirst(const Scene &scene, const Catalog &catalog)
{
    std::vector<int> stack;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const std::array needs = needsOf(scene, catalog, index);
        std::copy_if(needs.begin(), needs.end() - 1, std::back_inserter(stack),
                     [](int node) { return node != Scene::noNode; });
    }

    // Depth first with a stack of our own, since a chain of followers may be as long as the scene.
    enum class Mark : char { Unseen, Open, Placed };
    std::vector<Mark> marks(stack.empty() ? 0 : scene.nodeCount());
    std::vector<int> order;
    while (!stack.empty()) {
        const int node = stack.back();
        if (marks[node] != Mark::Unseen) {
            if (std::exchange(marks[node], Mark::Placed) == Mark::Open)
                order.push_back(node);
            stack.pop_back();
            continue;
        }
        marks[node] = Mark::Open;
        for (const int needed : needsOf(scene, catalog, node)) {
            if (needed != Scene::noNode && marks[needed] == Mark::Open) {
                return Diagnostic{
                    QString("there is a cycle of references through \"%1\" and \"%2\": a node cannot follow, "
                            "reach for or look at what it carries")
                        .arg(scene.node(node).name, scene.node(needed).name)};
            }
            if (needed != Scene::noNode && marks[needed] == Mark::Unseen)
                stack.push_back(needed);
        }
    }
    return order;
}

} // namespace marey::eval
