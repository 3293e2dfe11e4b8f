#pragma once

#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/tools/Tool.h"

namespace marey::viewport {

/// A left click selects what is under the pointer, or nothing. With Shift or Ctrl it adds or removes that node, and
/// with Alt it reaches the mesh on a joint.
class SelectTool : public Tool
{
public:
    SelectTool(document::Workspace &workspace, const Navigator &navigator)
        : m_workspace(workspace), m_navigator(navigator)
    {}

    bool click(const Press &press) override;

private:
    document::Workspace &m_workspace;
    const Navigator &m_navigator;
};

} // namespace marey::viewport
