#include "model/scene/Capture.h"

#include <algorithm>

namespace marey::scene {

QString jointKey(const Node &node)
{
    const auto found = node.values.find(QStringLiteral("bind"));
    return found == node.values.end() ? QString() : std::get<QString>(found->second);
}

int characterOf(const Scene &scene, int index)
{
    while (index != Scene::noNode && scene.node(index).strips.empty())
        index = scene.parentOf(index);
    return index;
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
    return index != Scene::noNode && std::ranges::any_of(playedTracks(scene, index), [&](const PlayedTrack &played) {
               return played.track->contains(channel.channel);
           });
}

bool isAnimated(const Scene &scene, const ChannelRef &channel)
{
    const Node *node = scene.find(channel.node);
    return node && (node->curves.contains(channel.channel) || isCaptured(scene, channel));
}

} // namespace marey::scene
