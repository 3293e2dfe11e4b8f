#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::scene {

/// A body is what an animator poses as one: a character, or a rig that was built by hand.

/// The node's character; or else the parent of the topmost joint above it, or that joint; or else the node. An IK
/// target belongs to its effector's body.
int bodyOf(const Scene &scene, int index);

/// The IK targets outside a subtree that move something in it, and their poles.
std::vector<int> targetsFor(const Scene &scene, int top);

/// The node's animated channels, and the freedoms by which it moves: not its colour or its size.
std::vector<ChannelRef> poseChannels(const Scene &scene, const Catalog &catalog, int index);

/// What a pose calls the node. It survives renaming, and a joint's is the same in every copy of its character.
QString poseKey(const Node &node);

/// Whether neither it nor an ancestor is locked against picking.
bool isPickable(const Scene &scene, int index);

/// The nearest joint above it, or Scene::noNode.
int jointAbove(const Scene &scene, int index);

} // namespace marey::scene
