#pragma once

#include "model/eval/travel/Paths.h"
#include "model/eval/travel/Performances.h"

namespace marey::eval {

/// A node that has a path in place of its parent.
struct Follower {
    int node = 0;
    int path = 0;
    /// Null for a character that walks the path by itself.
    std::shared_ptr<const motion::Path> spline;
    Following following;
    /// Its front is -Z, as a camera's is.
    bool looksBack = false;
};

/// A character whose joints are posed by a performance.
struct Performer {
    /// A node that it attends to, or Scene::noNode, and the slot of its own weight for that.
    struct Attention {
        int node = scene::Scene::noNode;
        int weightSlot = 0;
    };

    int character = 0;
    Role role;
    /// By point of its rig; Scene::noNode for a tip.
    std::vector<int> nodes;
    /// In the order of motion::Cues.
    std::array<Attention, 3> attention;
};

/// All that moves a scene's nodes apart from their own channels and IK: paths, walks and cross-faded strips.
class Travel
{
public:
    /// Whatever has not changed since `previous`, which may be null, is taken from there.
    Travel(const scene::Scene &scene, const scene::Catalog &catalog, const Travel *previous);

    /// Both in rising order of nodes. There are none if references form a cycle, which files and edits refuse.
    const std::vector<Follower> &followers() const { return m_followers; }
    const std::vector<Performer> &performers() const { return m_performers; }
    /// See nodesNeededFirst.
    const std::vector<int> &firstNodes() const { return m_firstNodes; }
    /// Why characters that should perform cannot, each with the character's name as its place.
    const scene::Warnings &failures() const { return m_failures; }

private:
    void findPerformers(const scene::Catalog &catalog, const Travel *previous);
    void addPerformer(const scene::Catalog &catalog, int character);
    void findFollowers(const scene::Catalog &catalog);
    const Performer *performerAt(int character) const;

    scene::Scene m_scene;
    std::vector<Follower> m_followers;
    std::vector<Performer> m_performers;
    std::vector<int> m_firstNodes;
    scene::Warnings m_failures;
};

} // namespace marey::eval
