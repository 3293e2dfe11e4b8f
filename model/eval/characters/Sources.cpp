#include "model/eval/characters/Sources.h"

#include "model/eval/characters/Actions.h"
#include "model/eval/characters/Retargets.h"
#include "model/eval/characters/Walkers.h"
#include "model/eval/characters/Walks.h"
#include "model/scene/Capture.h"

namespace marey::eval {

using namespace scene;

namespace {

struct SequenceSource {
    std::vector<PlayedClip> played;
    Shared<animation::Skeleton> skeleton;

    bool operator==(const SequenceSource &) const = default;
};

Role sequenceRole(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    std::vector<PlayedClip> played = wholeBodyStrips(scene, character);
    // With only the upper body moving, the rest holds the first pose.
    if (const std::vector<PlayedClip> all = clipsPlayedBy(scene, character); played.empty() && !all.empty()) {
        played = {all.front()};
        played.front().strip.lastFrame = played.front().strip.firstFrame;
    }
    if (played.empty() || binding.skeleton().empty())
        return {};
    const double delay = played.front().strip.start;
    for (PlayedClip &own : played)
        own.strip.start -= delay;
    const SequenceSource source{std::move(played), binding.sharedSkeleton()};
    return {
        context.remembered<animation::PoseSource>(source, [&] { return sequenceOf(source.played, context, binding); }),
        delay, true};
}

} // namespace

bool mayPerform(const Scene &scene, int index)
{
    const Node &node = scene.node(index);
    const auto blends = [](const Strip &strip) { return strip.fade > 0 || strip.linesUp; };
    if (node.strips.empty())
        return movesWithoutStrips(node);
    return isCharacter(node) && (followedPath(scene, index) != Scene::noNode ||
                                 std::any_of(node.strips.begin() + 1, node.strips.end(), blends) ||
                                 std::ranges::any_of(node.strips, &Strip::upperBody));
}

Result<Role> roleOf(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    if (!motionSourceOf(scene.node(character)).isEmpty())
        return retargetRole(scene, context, character, binding);
    if (!mayPerform(scene, character))
        return plainRole(scene, context, character, binding);

    const Node &node = scene.node(character);
    if (binding.humanoid().spine == animation::noBone && std::ranges::any_of(node.strips, &Strip::upperBody))
        return Diagnostic{"a strip is for the upper body, but no joint is known to be the spine"};
    const bool isOnPath = followedPath(scene, character) != Scene::noNode;
    const Result<Role> role = isWalker(node) && (isOnPath || wholeBodyStrips(scene, character).empty())
                                  ? walkerRole(scene, context, character, binding)
                              : isOnPath ? walkRole(scene, context, character, binding)
                                         : sequenceRole(scene, context, character, binding);
    return role ? withUpperBody(*role, scene, context, character, binding) : role;
}

bool playsSequence(const Scene &scene, int index)
{
    return !scene.node(index).strips.empty() && mayPerform(scene, index) && followedPath(scene, index) == Scene::noNode;
}

Role plainRole(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    std::vector<PlayedClip> played = clipsPlayedBy(scene, character);
    if (played.empty() || binding.skeleton().empty())
        return {};
    for (PlayedClip &own : played) {
        own.strip.fade = 0;
        own.strip.linesUp = false;
    }
    return {sequenceOf(played, context, binding)};
}

} // namespace marey::eval
