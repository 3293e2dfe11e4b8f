#pragma once

#include "model/scene/Scene.h"

namespace marey::scene {

/// What a clip's track must be called to drive this node: its `bind` property. Empty if it has none.
QString jointKey(const Node &node);
/// Whether a clip may drive it: it is a joint, or has a key, as the meshes and cameras that a model's clips move have.
bool isDrivable(const Node &node);

/// The node whose strips play for this one: itself or its nearest ancestor that has any or is a character. Otherwise
/// Scene::noNode.
int characterOf(const Scene &scene, int index);

/// The joints, and other drivable nodes, that the node's strips play for, in order.
std::vector<int> jointsOf(const Scene &scene, int character);

/// The indices of the nodes of the character kind.
std::vector<int> charactersOf(const Scene &scene);

/// Whether the node is a character that walks by rule, with no capture.
bool isWalker(const Node &node);
/// The character whose motion this one performs, retargeted. Empty if it names none, or has strips, which come first.
NodeId motionSourceOf(const Node &node);
/// Whether it is a walker or is retargeted, and so moves with no strips.
bool movesWithoutStrips(const Node &node);
/// If a character's motion has been reduced to keys, the name of the clip that it was.
QString reducedClipName(const Node &character);
/// The path node that this one follows; Scene::noNode if it names none, or something else.
int followedPath(const Scene &scene, int index);

/// A strip with its clip.
struct PlayedClip {
    Strip strip;
    ClipPtr clip;

    bool operator==(const PlayedClip &) const = default;
};

/// The node's clips, whether or not a strip plays them, in the scene's order.
std::vector<ClipPtr> libraryOf(const Scene &scene, int character);
/// The node's strips whose clips exist, in rising start time.
std::vector<PlayedClip> clipsPlayedBy(const Scene &scene, int character);

/// The same for the character of a joint that has a key, whether or not each clip has tracks for it. Otherwise none.
std::vector<PlayedClip> clipsPlayedOn(const Scene &scene, int joint);

/// Whether a clip has samples for this channel, or a walker moves it. Its curve, if it has one, is then an offset.
bool isCaptured(const Scene &scene, const ChannelRef &channel);
/// Whether the channel is captured or has keys.
bool isAnimated(const Scene &scene, const ChannelRef &channel);

} // namespace marey::scene
