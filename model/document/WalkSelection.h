#pragma once

#include "model/document/Workspace.h"

namespace marey::document {

/// Moving the selection through the hierarchy. From a joint it keeps to joints, where there are any that way.

enum class Way { Up, Down, Previous, Next };

/// Each selected node gives way to its parent, its first child, or its neighbour at the same depth in its body. Down
/// goes to the child with the longest chain.
void walkSelection(Workspace &workspace, Way way);

/// Adds all that is below the selected nodes; below a joint, the joints.
void selectAllBelow(Workspace &workspace);

/// Selects the whole body of the current node, with its IK targets.
void selectBody(Workspace &workspace);

/// The body of the current node or, with nothing selected, of the only character. Scene::noNode if there is none.
int currentBody(const Workspace &workspace);

} // namespace marey::document
