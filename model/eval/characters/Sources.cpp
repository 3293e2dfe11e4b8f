#include "model/eval/characters/Sources.h"

#include "model/eval/characters/Retargets.h"
#include "model/eval/characters/Walkers.h"
#include "model/eval/characters/Walks.h"
#include "model/scene/Capture.h"
#include "model/sources/ClipPlayer.h"
#include "model/sources/Sequence.h"

namespace marey::eval {

using namespace scene;

namespace {

struct SequenceSource {
    std::vector<PlayedClip> played;
    Shared<animation::Skeleton> skeleton;

    bool operator==(const SequenceSource &) const = default;
};

animation::SourcePtr sourceOf(const SequenceSource &source, const Context &context)
{
    using animation::RotationTable;
    std::vector<animation::Sequence::Part> parts;
    for (const auto &[strip, clip] : source.played) {
        const RotationTable::Source key(*source.skeleton, *clip);
        auto rotations = context.remembered<RotationTable>(
            key, [&] { return std::make_shared<const RotationTable>(key, RotationTable::Rows::Stored); });
        parts.push_back(
            {std::make_shared<const animation::ClipPlayer>(source.skeleton, clip, strip, std::move(rotations)),
             strip.start, strip.endTime(*clip), strip.fade, strip.linesUp});
    }
    return parts.size() == 1 ? parts[0].source : std::make_shared<const animation::Sequence>(parts);
}

Role sequenceRole(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    SequenceSource source{clipsPlayedBy(scene, character), binding.sharedSkeleton()};
    if (source.played.empty() || binding.skeleton().empty())
        return {};
    const double delay = source.played.front().strip.start;
    for (PlayedClip &played : source.played)
        played.strip.start -= delay;
    return {context.remembered<animation::PoseSource>(source, [&] { return sourceOf(source, context); }), delay, true};
}

} // namespace

bool mayPerform(const Scene &scene, int index)
{
    const Node &node = scene.node(index);
    const auto blends = [](const Strip &strip) { return strip.fade > 0 || strip.linesUp; };
    if (node.strips.empty())
        return movesWithoutStrips(node);
    return isCharacter(node) && (followedPath(scene, index) != Scene::noNode ||
                                 std::any_of(node.strips.begin() + 1, node.strips.end(), blends));
}

Result<Role> roleOf(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    if (!motionSourceOf(scene.node(character)).isEmpty())
        return retargetRole(scene, context, character, binding);
    if (scene.node(character).strips.empty() && isWalker(scene.node(character)))
        return walkerRole(scene, context, character, binding);
    if (!scene.node(character).strips.empty() && followedPath(scene, character) != Scene::noNode)
        return walkRole(scene, context, character, binding);
    return playsSequence(scene, character) ? sequenceRole(scene, context, character, binding)
                                           : plainRole(scene, context, character, binding);
}

bool playsSequence(const Scene &scene, int index)
{
    return !scene.node(index).strips.empty() && mayPerform(scene, index) && followedPath(scene, index) == Scene::noNode;
}

Role plainRole(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    SequenceSource source{clipsPlayedBy(scene, character), binding.sharedSkeleton()};
    if (source.played.empty() || binding.skeleton().empty())
        return {};
    for (PlayedClip &played : source.played) {
        played.strip.fade = 0;
        played.strip.linesUp = false;
    }
    return {sourceOf(source, context)};
}

} // namespace marey::eval
