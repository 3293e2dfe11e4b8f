#pragma once

#include "model/document/Workspace.h"

namespace marey::inspector {

/// The node that a page shows. A page and its editors are made once for a kind and then serve any node of it.
struct Subject {
    document::Workspace &workspace;
    const scene::NodeKind &kind;
    NodeId id;

    /// Null if it is gone, or is no longer of this kind.
    const scene::Node *node() const
    {
        const scene::Node *found = workspace.scene().find(id);
        return found && &workspace.catalog().kindOf(*found) == &kind ? found : nullptr;
    }

    /// The nodes that an edit applies to: this one, and the other selected nodes of its kind.
    std::vector<NodeId> targets() const
    {
        std::vector<NodeId> ids{id};
        for (const NodeId &other : workspace.selection().nodes) {
            if (node() && other != id && Subject{workspace, kind, other}.node())
                ids.push_back(other);
        }
        return ids;
    }

    /// Keys a channel of each target at the playhead, or removes its key there.
    void setKeyed(const QString &name, bool isKeyed) const
    {
        std::vector<ChannelRef> channels;
        for (const NodeId &target : targets())
            channels.push_back({target, name});
        if (isKeyed)
            workspace.keyChannels(channels);
        else
            workspace.unkeyChannels(channels);
    }
};

} // namespace marey::inspector
