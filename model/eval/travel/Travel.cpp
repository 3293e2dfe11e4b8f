#include "model/eval/travel/Travel.h"

#include "model/eval/travel/Grounds.h"
#include "model/eval/travel/Order.h"
#include "model/scene/Capture.h"
#include "model/scene/SceneChange.h"

namespace marey::eval {

using namespace scene;

namespace {

bool leavesAlone(const SceneChange &change, int character)
{
    const auto next = std::ranges::lower_bound(change.nodes, character);
    return !change.captures && !change.timing && motionSourceOf(change.after.node(character)).isEmpty() &&
           (next == change.nodes.end() || *next >= change.after.subtreeEnd(character)) &&
           !std::ranges::binary_search(change.nodes, followedPath(change.after, character));
}

} // namespace

Travel::Travel(const Scene &scene, const Context &context, const Travel *previous) : m_scene(scene)
{
    Result<std::vector<int>> first = nodesNeededFirst(scene, context);
    m_hasCycle = !first;
    if (first)
        m_firstNodes = *std::move(first);
    // A walk over ground depends on much that lies outside its character.
    m_hasGround = !m_firstNodes.empty() && groundOf(scene, context);
    const bool mayReuse = previous && previous->m_hasCycle == m_hasCycle && !previous->m_hasGround && !m_hasGround;
    findPlayers(context, mayReuse ? previous : nullptr);
    findFollowers(context);
}

const Player *Travel::playerAt(int character) const
{
    const auto found = std::ranges::lower_bound(m_players, character, {}, &Player::character);
    return found != m_players.end() && found->character == character ? &*found : nullptr;
}

void Travel::findPlayers(const Context &context, const Travel *previous)
{
    std::optional<SceneChange> change;
    if (previous && !previous->m_players.empty()) {
        change.emplace(previous->m_scene, m_scene);
        std::ranges::sort(change->nodes);
    }
    for (int index = 0; index < m_scene.nodeCount(); ++index) {
        if (m_scene.node(index).strips.empty() && !mayPerform(m_scene, index))
            continue;
        // One that failed to perform is planned again, so that it is reported again.
        const Player *same = change && leavesAlone(*change, index) ? previous->playerAt(index) : nullptr;
        if (same && same->role.performs == mayPerform(m_scene, index))
            m_players.push_back(*same);
        else
            addPlayer(context, index);
    }
}

void Travel::addPlayer(const Context &context, int character)
{
    const Binding binding(m_scene, context, character);
    const Result<Role> wanted = m_hasCycle ? Role() : roleOf(m_scene, context, character, binding);
    if (!wanted)
        m_failures.push_back({.cause = wanted.error().cause, .place = m_scene.node(character).name});
    const Role role = wanted && wanted->source ? *wanted : plainRole(m_scene, context, character, binding);
    if (!role.source)
        return;

    Player &made = m_players.emplace_back(Player{character, role});
    const animation::Skeleton &skeleton = binding.skeleton();
    made.nodes.reserve(skeleton.size());
    for (int bone = 0; bone < std::ssize(skeleton); ++bone)
        made.nodes.push_back(skeleton[bone].isTip() ? Scene::noNode : binding.nodeOf(bone));
    for (const animation::Extra &extra : skeleton.extras)
        made.extraSlots.push_back(
            context.catalog().kindOf(m_scene.node(binding.nodeOf(extra.bone))).channel(extra.channel)->slot);
    if (!role.performs)
        return;
    const NodeKind &kind = context.catalog().kindOf(m_scene.node(character));
    const auto [left, right, seen] = cueNodes(m_scene, context, character);
    made.attention = {{{left, kind.slot("reach.leftWeight")},
                       {right, kind.slot("reach.rightWeight")},
                       {seen, kind.slot("look.weight")}}};
}

void Travel::findFollowers(const Context &context)
{
    std::map<int, std::shared_ptr<const animation::Path>> splines;
    for (int index = 0; index < m_scene.nodeCount() && !m_firstNodes.empty(); ++index) {
        const int path = followedPath(m_scene, index);
        if (path == Scene::noNode)
            continue;
        const Node &node = m_scene.node(index);
        const Player *player = playerAt(index);
        const bool walks = player && player->role.walks;
        if (!walks && !splines.contains(path))
            splines[path] = routeOf(m_scene, context, path);
        m_followers.push_back({index, path, walks ? nullptr : splines[path], Following(node, context),
                               context.catalog().kindOf(node).facesBack()});
    }
}

} // namespace marey::eval
