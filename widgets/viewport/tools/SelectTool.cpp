#include "widgets/viewport/tools/SelectTool.h"

#include "widgets/viewport/Picking.h"

namespace marey::viewport {

bool SelectTool::click(const Press &press)
{
    if (press.button != Qt::LeftButton || press.modifiers.testFlag(Qt::AltModifier))
        return false;
    const bool toggles = press.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    document::Selection selection = toggles ? m_workspace.selection() : document::Selection();
    if (const auto node = pick(m_workspace.drawables(), m_navigator.camera(), press.position, m_navigator.size())) {
        const NodeId id = m_workspace.scene().node(*node).id;
        if (std::erase(selection.nodes, id) == 0)
            selection.nodes.push_back(id);
        std::erase_if(selection.channels, [&](const ChannelRef &channel) { return channel.node == id; });
    }
    m_workspace.setSelection(std::move(selection));
    return true;
}

} // namespace marey::viewport
