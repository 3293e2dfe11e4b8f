#pragma once

#include "model/scene/Id.h"

#include <algorithm>
#include <vector>

namespace marey::document {

struct Selection {
    /// In the order chosen; the last is the one that the inspector shows.
    std::vector<scene::NodeId> nodes;
    /// Channels picked out within those nodes. A selected node with none here stands for all its channels.
    std::vector<scene::ChannelRef> channels;

    bool contains(const scene::NodeId &node) const { return std::ranges::find(nodes, node) != nodes.end(); }
    /// Empty if nothing is selected.
    scene::NodeId current() const { return nodes.empty() ? scene::NodeId() : nodes.back(); }

    bool operator==(const Selection &) const = default;
};

} // namespace marey::document
