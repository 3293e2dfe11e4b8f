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
    return character != Scene::noNode && isWalker(scene.node(character)) &&
           (channel.startsWith(u"rotation.") ||
            (channel.startsWith(u"translation.") && scene.parentOf(index) == character));
}

} // namespace

QString jointKey(const Node &node)
{
    return textOf(node, QStringLiteral("bind"));
}

int characterOf(const Scene &scene, int index)
{
    while (index != Scene::noNode && scene.node(index).strips.empty() && scene.node(index).type != u"character")
        index = scene.parentOf(index);
    return index;
}

bool isWalker(const Node &node)
{
    return node.type == u"character" && textOf(node, QStringLiteral("source")) == u"walker";
}

int followedPath(const Scene &scene, int index)
{
    const QString id = textOf(scene.node(index), QStringLiteral("follow.path"));
    const int path = id.isEmpty() ? Scene::noNode : scene.indexOf(NodeId(id));
    return path != Scene::noNode && scene.node(path).type == u"path" ? path : Scene::noNode;
}

std::vector<PlayedTrack> playedTracks(const Scene &scene, int index)
{
    const QString key = jointKey(scene.node(index));
    const int character = key.isEmpty() ? Scene::noNode : characterOf(scene, index);
    if (character == Scene::noNode)
        return {};
    std::vector<PlayedTrack> played;
    for (const Strip &strip : scene.node(character).strips) {
        const ClipPtr clip = scene.clip(strip.clip);
        if (!clip)
            continue;
        if (const auto track = clip->tracks.find(key); track != clip->tracks.end())
            played.push_back({strip, clip, &track->second});
    }
    return played;
}

bool isCaptured(const Scene &scene, const ChannelRef &channel)
{
    const int index = scene.indexOf(channel.node);
    const auto hasSamples = [&](const PlayedTrack &played) { return played.track->contains(channel.channel); };
    return index != Scene::noNode &&
           (std::ranges::any_of(playedTracks(scene, index), hasSamples) || isWalked(scene, index, channel.channel));
}

bool isAnimated(const Scene &scene, const ChannelRef &channel)
{
    const Node *node = scene.find(channel.node);
    return node && (node->curves.contains(channel.channel) || isCaptured(scene, channel));
}

} // namespace marey::scene
