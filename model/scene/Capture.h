#pragma once

#include "model/scene/Scene.h"

namespace marey::scene {

/// What a clip's track must be called to drive this node: its `bind` property. Empty if it has none.
QString jointKey(const Node &node);

/// The node whose strips play for this one: itself or its nearest ancestor that has any or is a character. Otherwise
/// Scene::noNode.
int characterOf(const Scene &scene, int index);

/// Whether the node is a character that walks by rule, with no capture.
bool isWalker(const Node &node);
/// The path node that this one follows; Scene::noNode if it names none, or something else.
int followedPath(const Scene &scene, int index);

/// A strip, with its clip and the clip's track for one joint.
struct PlayedTrack {
    Strip strip;
    ClipPtr clip;
    /// Points into `clip`.
    const Track *track = nullptr;
};

/// The tracks that drive a node, in rising start time.
std::vector<PlayedTrack> playedTracks(const Scene &scene, int index);

/// Whether a clip has samples for this channel, or a walker moves it. Its curve, if it has one, is then an offset.
bool isCaptured(const Scene &scene, const ChannelRef &channel);
/// Whether the channel is captured or has keys.
bool isAnimated(const Scene &scene, const ChannelRef &channel);

} // namespace marey::scene
