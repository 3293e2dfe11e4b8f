#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

#include <memory>

namespace marey::document {

enum class RowKind {
    Node,
    Property, ///< Holds the rows of a vector's channels
    Channel,
};

/// What a row of the scene tree shows.
struct TreeRow {
    RowKind kind = RowKind::Node;
    NodeId node;
    /// A property's key or a channel's name; empty for a node.
    QString key;
    QString label;
    /// A node's icon, by name.
    QString icon;
    /// Whether the channel, or any of the property's or the node's own, has keys or samples.
    bool keyed = false;
    bool captured = false;
    /// A node's own settings, whatever its ancestors' are. One whose visibility is keyed is not hidden.
    bool hidden = false;
    bool locked = false;
    /// A node's channels have been asked for.
    bool listsChannels = false;

    bool operator==(const TreeRow &) const = default;
};

/// A row in its place in the tree.
struct TreeItem {
    TreeRow shown;
    TreeItem *parent = nullptr;
    /// Those of properties and channels come before those of nodes.
    std::vector<std::unique_ptr<TreeItem>> children;
    /// Where it last was among its parent's children. Only row() knows whether it is still there.
    mutable int knownRow = 0;

    /// O(1), but for the first call after its siblings change.
    int row() const;
    int childCount() const { return static_cast<int>(children.size()); }
    int firstNodeRow() const;
    TreeItem &append(std::unique_ptr<TreeItem> child);
};

/// The item of the node at `index`, without its child nodes, and over those of its listed channels if they are wanted.
std::unique_ptr<TreeItem> makeTreeItem(const scene::Scene &scene, const scene::Catalog &catalog, int index,
                                       bool withChannels);

} // namespace marey::document
