#pragma once

#include "model/eval/Context.h"
#include "model/eval/characters/Sources.h"
#include "model/eval/travel/Paths.h"

namespace marey::eval {

/// A node that has a path in place of its parent.
struct Follower {
    int node = 0;
    int path = 0;
    /// Null for a character that walks the path by itself.
    std::shared_ptr<const animation::Path> spline;
    Following following;
    /// Its front is -Z, as a camera's is.
    bool looksBack = false;
};

/// A node whose joints are posed by a source.
struct Player {
    /// A node that it attends to, or Scene::noNode, and the slot of its own weight for that.
    struct Attention {
        int node = scene::Scene::noNode;
        int weightSlot = 0;
    };

    int character = 0;
    Role role;
    /// By bone of its skeleton; Scene::noNode for a tip.
    std::vector<int> nodes;
    /// By extra of its skeleton.
    std::vector<int> extraSlots;
    /// In the order of animation::Cues.
    std::array<Attention, 3> attention;
};

/// All that moves a scene's nodes apart from their own channels and IK: paths, and the sources of poses.
class Travel
{
public:
    /// Whatever has not changed since `previous`, which may be null, is taken from there.
    Travel(const scene::Scene &scene, const Context &context, const Travel *previous);

    /// Both in rising order of nodes. Nothing follows or performs if references form a cycle, which files and edits
    /// refuse.
    const std::vector<Follower> &followers() const { return m_followers; }
    const std::vector<Player> &players() const { return m_players; }
    /// See nodesNeededFirst.
    const std::vector<int> &firstNodes() const { return m_firstNodes; }
    /// Why characters that should perform cannot, each with the character's name as its place.
    const Warnings &failures() const { return m_failures; }

private:
    void findPlayers(const Context &context, const Travel *previous);
    void addPlayer(const Context &context, int character);
    void findFollowers(const Context &context);
    const Player *playerAt(int character) const;

    scene::Scene m_scene;
    bool m_hasCycle = false;
    bool m_hasGround = false;
    std::vector<Follower> m_followers;
    std::vector<Player> m_players;
    std::vector<int> m_firstNodes;
    Warnings m_failures;
};

} // namespace marey::eval
