#include "model/scene/Capture.h"

#include <algorithm>

namespace marey::scene {

namespace {

QString textOf(const Node &node, const QString &key)
{
    const auto found = node.values.find(key);
    return found == node.values.end() ? QString() : std::get<QString>(found->second);
}

bool isWalked(const Scene &scene, int index, const QString &channel)
{
    const int character = jointKey(scene.node(index)).isEmpty() ? Scene::noNode : characterOf(scene, index);
    if (character == Scene::noNode || !movesWithoutStrips(scene.node(character)) || !isJoint(scene.node(index)))
        return false;
    const QString part = textOf(scene.node(index), QStringLiteral("part"));
    const bool travels = isWalker(scene.node(character)) ? scene.parentOf(index) == character
                                                         : part == u"hips" || part.endsWith(u"ankle");
    return channel.startsWith(u"rotation.") || (travels && channel.startsWith(u"translation."));
}

} // namespace

QString jointKey(const Node &node)
{
    return textOf(node, QStringLiteral("bind"));
}

bool isDrivable(const Node &node)
{
    return isJoint(node) || !jointKey(node).isEmpty();
}

int characterOf(const Scene &scene, int index)
{
    while (index != Scene::noNode && scene.node(index).strips.empty() && !isCharacter(scene.node(index)))
        index = scene.parentOf(index);
    return index;
}

bool isWalker(const Node &node)
{
    return isCharacter(node) && textOf(node, QStringLiteral("source")) == u"walker";
}

NodeId motionSourceOf(const Node &node)
{
    return NodeId(isCharacter(node) && node.strips.empty() ? textOf(node, QStringLiteral("retarget.source"))
                                                           : QString());
}

bool movesWithoutStrips(const Node &node)
{
    return isWalker(node) || !motionSourceOf(node).isEmpty();
}

QString reducedClipName(const Node &character)
{
    return textOf(character, QStringLiteral("reduced"));
}

int followedPath(const Scene &scene, int index)
{
    const QString id = textOf(scene.node(index), QStringLiteral("follow.path"));
    const int path = id.isEmpty() ? Scene::noNode : scene.indexOf(NodeId(id));
    return path != Scene::noNode && isPath(scene.node(path)) ? path : Scene::noNode;
}

std::vector<int> jointsOf(const Scene &scene, int character)
{
    std::vector<int> joints;
    for (int index = character; index < scene.subtreeEnd(character); ++index) {
        const Node &node = scene.node(index);
        if (index != character && (isCharacter(node) || !node.strips.empty()))
            index = scene.subtreeEnd(index) - 1;
        else if (isDrivable(node))
            joints.push_back(index);
    }
    return joints;
}

std::vector<int> charactersOf(const Scene &scene)
{
    std::vector<int> characters;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (isCharacter(scene.node(index)))
            characters.push_back(index);
    }
    return characters;
}

std::vector<ClipPtr> libraryOf(const Scene &scene, int character)
{
    std::vector<ClipPtr> clips = scene.clips();
    std::erase_if(clips, [&](const ClipPtr &clip) { return !scene.node(character).keeps(clip->id); });
    return clips;
}

std::vector<PlayedClip> clipsPlayedBy(const Scene &scene, int character)
{
    std::vector<PlayedClip> played;
    for (const Strip &strip : scene.node(character).strips) {
        if (const ClipPtr clip = scene.clip(strip.clip))
            played.push_back({strip, clip});
    }
    return played;
}

std::vector<PlayedClip> clipsPlayedOn(const Scene &scene, int joint)
{
    const int character = jointKey(scene.node(joint)).isEmpty() ? Scene::noNode : characterOf(scene, joint);
    return character == Scene::noNode ? std::vector<PlayedClip>() : clipsPlayedBy(scene, character);
}

bool isCaptured(const Scene &scene, const ChannelRef &channel)
{
    const int index = scene.indexOf(channel.node);
    const auto hasSamples = [&](const PlayedClip &played) {
        return played.clip->driving(jointKey(scene.node(index)), channel.channel) != nullptr;
    };
    return index != Scene::noNode &&
           (std::ranges::any_of(clipsPlayedOn(scene, index), hasSamples) || isWalked(scene, index, channel.channel));
}

bool isAnimated(const Scene &scene, const ChannelRef &channel)
{
    const Node *node = scene.find(channel.node);
    return node && (node->curves.contains(channel.channel) || isCaptured(scene, channel));
}

} // namespace marey::scene
