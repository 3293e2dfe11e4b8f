#include "widgets/viewport/tools/SelectTool.h"

#include "model/eval/Holders.h"
#include "widgets/viewport/Picking.h"

namespace marey::viewport {

bool SelectTool::click(const Press &press)
{
    if (press.button != Qt::LeftButton)
        return false;
    const bool toggles = press.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    document::Selection selection = toggles ? m_workspace.selection() : document::Selection();
    const PickAim aim = press.modifiers.testFlag(Qt::AltModifier) ? PickAim::Mesh : PickAim::Joint;
    if (const auto node = pick(m_workspace, m_navigator.camera(), press.position, m_navigator.size(), aim)) {
        // A pinned hand or foot is posed by its target.
        const eval::IkBinding *pin = eval::targetHolding(m_workspace.frame(), *node);
        const NodeId id = m_workspace.scene().node(pin && pin->effector == *node ? pin->target : *node).id;
        if (std::erase(selection.nodes, id) == 0)
            selection.nodes.push_back(id);
        std::erase_if(selection.channels, [&](const ChannelRef &channel) { return channel.node == id; });
    }
    m_workspace.setSelection(std::move(selection));
    return true;
}

} // namespace marey::viewport
