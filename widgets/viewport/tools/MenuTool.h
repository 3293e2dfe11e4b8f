#pragma once

#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/tools/Tool.h"

#include <functional>

namespace marey::viewport {

/// A right click selects what is under the pointer, unless that is selected already, and asks for a menu there.
class MenuTool : public Tool
{
public:
    MenuTool(document::Workspace &workspace, const Navigator &navigator, std::function<void(QPoint)> showMenu)
        : m_workspace(workspace), m_navigator(navigator), m_showMenu(std::move(showMenu))
    {}

    bool click(const Press &press) override;

private:
    document::Workspace &m_workspace;
    const Navigator &m_navigator;
    std::function<void(QPoint)> m_showMenu;
};

} // namespace marey::viewport
