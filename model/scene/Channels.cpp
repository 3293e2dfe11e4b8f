#include "model/scene/Channels.h"

#include "model/scene/Capture.h"

#include <algorithm>

namespace marey::scene {

namespace {

enum class Include { Animated, AnimatedOrFree };

std::vector<ChannelRef> channelsOf(const Scene &scene, const Catalog &catalog, int index, Include include)
{
    const Node &node = scene.node(index);
    const NodeKind &kind = catalog.kindOf(node);
    const std::vector<PlayedClip> tracks = clipsPlayedOn(scene, index);
    std::vector<ChannelRef> found;
    for (const ChannelSpec &channel : kind.channels()) {
        const auto captures = [&](const PlayedClip &played) {
            return played.clip->driving(jointKey(scene.node(index)), channel.name) != nullptr;
        };
        const bool animated = node.curves.contains(channel.name) || std::ranges::any_of(tracks, captures);
        if (animated ? isAnimatable(kind.propertyOf(channel))
                     : include == Include::AnimatedOrFree && kind.isFree(node, channel))
            found.push_back({node.id, channel.name});
    }
    return found;
}

} // namespace

const ChannelSpec *findChannel(const Scene &scene, const Catalog &catalog, const ChannelRef &channel)
{
    const Node *node = scene.find(channel.node);
    return node ? catalog.kindOf(*node).channel(channel.channel) : nullptr;
}

std::vector<ChannelRef> animatedChannels(const Scene &scene, const Catalog &catalog, int index)
{
    return channelsOf(scene, catalog, index, Include::Animated);
}

std::vector<ChannelRef> animatedChannels(const Scene &scene, const Catalog &catalog)
{
    std::vector<ChannelRef> all;
    for (int index = 0; index < scene.nodeCount(); ++index)
        std::ranges::move(animatedChannels(scene, catalog, index), std::back_inserter(all));
    return all;
}

std::vector<ChannelRef> listedChannels(const Scene &scene, const Catalog &catalog, int index)
{
    return channelsOf(scene, catalog, index, Include::AnimatedOrFree);
}

qint64 countKeys(const Scene &scene)
{
    qint64 count = 0;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        for (const auto &[channel, curve] : scene.node(index).curves)
            count += std::ssize(curve->keys);
    }
    for (const ClipPtr &clip : scene.clips())
        count += clip->sampleCount();
    return count;
}

} // namespace marey::scene
