#include "model/eval/travel/Travel.h"

#include "model/eval/travel/Order.h"
#include "model/scene/Capture.h"
#include "model/scene/SceneChange.h"

namespace marey::eval {

using namespace scene;

namespace {

bool leavesAlone(const SceneChange &change, int character)
{
    const auto next = std::ranges::lower_bound(change.nodes, character);
    return !change.captures && !change.timing &&
           (next == change.nodes.end() || *next >= change.after.subtreeEnd(character)) &&
           !std::ranges::binary_search(change.nodes, followedPath(change.after, character));
}

} // namespace

Travel::Travel(const Scene &scene, const Catalog &catalog, const Travel *previous) : m_scene(scene)
{
    if (Result<std::vector<int>> first = nodesNeededFirst(scene, catalog)) {
        m_firstNodes = *std::move(first);
        findPerformers(catalog, previous);
        findFollowers(catalog);
    }
}

const Performer *Travel::performerAt(int character) const
{
    const auto found = std::ranges::lower_bound(m_performers, character, {}, &Performer::character);
    return found != m_performers.end() && found->character == character ? &*found : nullptr;
}

void Travel::findPerformers(const Catalog &catalog, const Travel *previous)
{
    std::optional<SceneChange> change;
    if (previous && !previous->m_performers.empty()) {
        change.emplace(previous->m_scene, m_scene);
        std::ranges::sort(change->nodes);
    }
    for (int index = 0; index < m_scene.nodeCount(); ++index) {
        if (!mayPerform(m_scene, index))
            continue;
        if (const Performer *same = change && leavesAlone(*change, index) ? previous->performerAt(index) : nullptr)
            m_performers.push_back(*same);
        else
            addPerformer(catalog, index);
    }
}

void Travel::addPerformer(const Catalog &catalog, int character)
{
    const Figure figure(m_scene, catalog, character);
    const Result<Role> role = roleOf(m_scene, catalog, character, figure);
    if (!role)
        m_failures.push_back({.cause = role.error().cause, .place = m_scene.node(character).name});
    if (!role || !role->performance)
        return;

    Performer &made = m_performers.emplace_back(Performer{character, *role});
    made.nodes.reserve(figure.skeleton().size());
    for (int point = 0; point < std::ssize(figure.skeleton()); ++point)
        made.nodes.push_back(figure.skeleton()[point].isTip ? Scene::noNode : figure.nodeOf(point));
    const NodeKind &kind = catalog.kindOf(m_scene.node(character));
    const auto [left, right, seen] = cueNodes(m_scene, catalog, character);
    made.attention = {{{left, kind.slot("reach.leftWeight")},
                       {right, kind.slot("reach.rightWeight")},
                       {seen, kind.slot("look.weight")}}};
}

void Travel::findFollowers(const Catalog &catalog)
{
    std::map<int, std::shared_ptr<const motion::Path>> splines;
    for (int index = 0; index < m_scene.nodeCount() && !m_firstNodes.empty(); ++index) {
        const int path = followedPath(m_scene, index);
        if (path == Scene::noNode)
            continue;
        const Node &node = m_scene.node(index);
        const Performer *performer = performerAt(index);
        const bool walks = performer && performer->role.walks;
        if (!walks && !splines.contains(path))
            splines[path] = std::make_shared<const motion::Path>(PathSource(m_scene.node(path), catalog).spline());
        m_followers.push_back({index, path, walks ? nullptr : splines[path], Following(node, catalog),
                               node.type == u"camera" || node.type == u"light"});
    }
}

} // namespace marey::eval
