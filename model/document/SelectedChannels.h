#pragma once

#include "model/document/Workspace.h"

/// The channels that a selection stands for. Where channels of a node are picked out, it is always just those.
namespace marey::document {

/// For a graph: each node's animated channels or, if it has none, those that pose it.
std::vector<ChannelRef> shownChannels(const Workspace &workspace);

/// For keying whole nodes: the channels that pose each, those that are animated, and every held one.
std::vector<ChannelRef> channelsToKey(const Workspace &workspace);

/// For timelines: the channels with keys of each node, of all below it and of their IK targets, in tree order. With
/// nothing selected, the whole scene's.
std::vector<ChannelRef> keyedChannelsUnderSelection(const Workspace &workspace);

/// The times of those keys, rising and without repeats.
std::vector<double> keyTimes(const Workspace &workspace);

} // namespace marey::document
