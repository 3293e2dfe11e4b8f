#pragma once

#include "model/document/LastRepair.h"
#include "model/eval/looks/DrawableCollector.h"
#include "widgets/render/Options.h"

namespace marey::viewport {

/// The character as it was before the last repair.
class OriginalGhost
{
public:
    explicit OriginalGhost(document::Workspace &workspace);

    /// At the playhead; unset while none is to be shown.
    std::optional<render::Ghost> ghost();

private:
    const document::Workspace &m_workspace;
    const document::LastRepair &m_repair;
    /// What the frame was last evaluated from, and still refers to.
    std::shared_ptr<const eval::CompiledScene> m_original;
    eval::Frame m_frame;
    eval::DrawableCollector m_collector;
};

} // namespace marey::viewport
