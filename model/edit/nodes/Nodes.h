#pragma once

#include "model/eval/Context.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

/// Edits to the hierarchy. One that acts on subtrees passes over a node whose ancestor is also given.
namespace marey::edit {

using NodeIds = std::vector<NodeId>;

/// A scene after an edit, and the nodes that the edit made.
struct NodeEdit {
    scene::Scene scene;
    NodeIds nodes;
};

/// The indices, rising, of those of these nodes that exist and have no ancestor among them.
std::vector<int> topmost(const scene::Scene &scene, const NodeIds &ids);

/// Adds the node as its parent's last child. Its name, numbered if it is taken, is also its id.
Result<NodeEdit> addNode(const scene::Scene &scene, scene::Node node);

/// Puts a copy of each subtree after it, with a numbered name at its top. A reference from one copied node to another
/// goes to the copy, and clips are shared.
Result<NodeEdit> duplicateNodes(const scene::Scene &scene, const eval::Context &context, const NodeIds &ids);

/// Removes the subtrees, the references to them and the clips that only they kept.
scene::Scene deleteNodes(const scene::Scene &scene, const eval::Context &context, const NodeIds &ids);

scene::Scene setVisible(const scene::Scene &scene, const eval::Context &context, const NodeIds &ids, bool visible);

} // namespace marey::edit
