#include "widgets/viewport/tools/MenuTool.h"

#include "widgets/viewport/Picking.h"

namespace marey::viewport {

bool MenuTool::click(const Press &press)
{
    if (press.button != Qt::RightButton)
        return false;
    if (const auto node = pick(m_workspace, m_navigator.camera(), press.position, m_navigator.size())) {
        if (const NodeId id = m_workspace.scene().node(*node).id; !m_workspace.selection().contains(id))
            m_workspace.setSelection({{id}});
    }
    m_showMenu(press.position.toPoint());
    return true;
}

} // namespace marey::viewport
