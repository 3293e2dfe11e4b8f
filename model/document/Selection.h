#pragma once

#include "model/base/Id.h"

#include <algorithm>
#include <vector>

namespace marey::document {

struct Selection {
    /// In the order chosen; the last is the one that the inspector shows.
    std::vector<NodeId> nodes;
    /// Channels picked out within those nodes. A selected node with none here stands for all its channels.
    std::vector<ChannelRef> channels;

    bool contains(const NodeId &node) const { return std::ranges::find(nodes, node) != nodes.end(); }
    /// Empty if nothing is selected.
    NodeId current() const { return nodes.empty() ? NodeId() : nodes.back(); }

    bool operator==(const Selection &) const = default;
};

} // namespace marey::document
