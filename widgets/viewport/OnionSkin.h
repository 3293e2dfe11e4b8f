#pragma once

#include "model/document/Workspace.h"
#include "model/eval/looks/DrawableCollector.h"
#include "widgets/render/Options.h"

namespace marey::viewport {

/// The bodies of the wanted nodes, made fit to be a ghost's.
eval::Drawables ghostBodies(const eval::Drawables &all, const std::vector<bool> &isWanted);

/// Ghosts of the selected nodes and their descendants, a little before and after the playhead.
class OnionSkin
{
public:
    enum class Spacing {
        Frames, ///< Evenly
        Keys,   ///< At the neighbouring keys
    };

    OnionSkin(const document::Workspace &workspace, Spacing spacing);

    /// To be called when the frame or the selection changes.
    void forget() { m_ghosts.reset(); }
    const std::vector<render::Ghost> &ghosts();

private:
    /// The frames of the ghosts before the playhead or after it, the nearest first.
    std::vector<int> framesTowards(int direction) const;
    eval::Drawables bodiesAt(double time, const std::vector<bool> &isWanted);

    const document::Workspace &m_workspace;
    Spacing m_spacing;
    eval::Frame m_frame;
    eval::DrawableCollector m_collector;
    std::optional<std::vector<render::Ghost>> m_ghosts;
};

} // namespace marey::viewport
