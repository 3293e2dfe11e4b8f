#pragma once

#include "model/document/Workspace.h"

namespace marey::inspector {

/// The node that a page shows. A page and its editors are made once for a kind and then serve any node of it.
struct Subject {
    document::Workspace &workspace;
    const scene::NodeKind &kind;
    scene::NodeId id;

    /// Null if it is gone, or is no longer of this kind.
    const scene::Node *node() const
    {
        const scene::Node *found = workspace.scene().find(id);
        return found && &workspace.catalog().kindOf(*found) == &kind ? found : nullptr;
    }
};

} // namespace marey::inspector
