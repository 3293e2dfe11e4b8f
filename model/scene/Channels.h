#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::scene {

/// Null if the node or its channel does not exist.
const ChannelSpec *findChannel(const Scene &scene, const Catalog &catalog, const ChannelRef &channel);

/// The node's channels that are captured or have keys, in the order of its kind's properties.
std::vector<ChannelRef> animatedChannels(const Scene &scene, const Catalog &catalog, int index);
/// Those of every node.
std::vector<ChannelRef> animatedChannels(const Scene &scene, const Catalog &catalog);
/// The channels that an animator is offered: the node's freedoms, and whatever else is animated.
std::vector<ChannelRef> listedChannels(const Scene &scene, const Catalog &catalog, int index);

/// The keys and samples in all curves and clips.
qint64 countKeys(const Scene &scene);

} // namespace marey::scene
