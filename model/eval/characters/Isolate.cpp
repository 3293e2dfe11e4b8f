#include "model/eval/characters/Isolate.h"

#include "model/eval/IkBindings.h"
#include "model/scene/Capture.h"

#include <set>

namespace marey::eval {

using namespace scene;

Scene isolated(const Scene &scene, const Catalog &catalog, int character)
{
    std::multimap<int, int> targetsByJoint;
    if (const Result<std::vector<IkBinding>> bindings = bindIkTargets(scene, catalog)) {
        for (const IkBinding &binding : *bindings)
            targetsByJoint.emplace(binding.joints.front(), binding.target);
    }

    bool hasGround = false;
    std::set<int> kept;
    std::vector<int> wanted{character};
    while (!wanted.empty()) {
        const int index = wanted.back();
        wanted.pop_back();
        if (index == Scene::noNode || !kept.insert(index).second)
            continue;
        const Node &node = scene.node(index);
        wanted.push_back(scene.parentOf(index));
        for (int other = isPath(node) && !std::exchange(hasGround, true) ? 0 : scene.nodeCount();
             other < scene.nodeCount(); ++other)
            wanted.push_back(isGround(scene.node(other)) ? other : Scene::noNode);
        for (const auto &[key, value] : node.values) {
            if (const PropertySpec *spec = catalog.kindOf(node).property(key);
                spec && spec->type == PropertyType::Reference)
                wanted.push_back(scene.indexOf(NodeId(std::get<QString>(value))));
        }
        // A joint points at its children, and each joint of a performance depends on all the others.
        std::ranges::copy_if(scene.childrenOf(index), std::back_inserter(wanted),
                             [&](int child) { return isJoint(node) || isConstraint(scene.node(child)); });
        for (int below = index + 1; isCharacter(node) && below < scene.subtreeEnd(index); ++below)
            wanted.push_back(below);
        for (auto [target, end] = targetsByJoint.equal_range(index); target != end; ++target)
            wanted.push_back(target->second);
    }
    if (std::ssize(kept) == scene.nodeCount())
        return scene;

    std::vector<NodePtr> nodes;
    std::vector<ClipPtr> clips;
    for (const int index : kept) {
        nodes.push_back(scene.nodePtr(index));
        std::vector<ClipPtr> own;
        for (const PlayedClip &played : clipsPlayedBy(scene, index))
            own.push_back(played.clip);
        // With no strips, this one shows how its skeleton stands.
        if (const Node &node = scene.node(index); own.empty() && !node.unplayed.empty())
            own.push_back(scene.clip(node.unplayed.front()));
        if (followedPath(scene, index) != Scene::noNode)
            own = libraryOf(scene, index);
        for (const ClipPtr &clip : own) {
            if (clip && std::ranges::none_of(clips, [&](const ClipPtr &known) { return known.is(clip); }))
                clips.push_back(clip);
        }
    }
    return *scene.withClips(std::move(clips)).withNodes(nodes);
}

} // namespace marey::eval
