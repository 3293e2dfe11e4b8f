#pragma once

#include "model/document/Workspace.h"
#include "widgets/tree/TreeView.h"

namespace marey::tree {

/// Hides or shows a node when the eye on its row is clicked, leaving the selection as it is.
class EyeToggle : public QObject
{
public:
    EyeToggle(document::Workspace &workspace, TreeView &view);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    document::Workspace &m_workspace;
    TreeView &m_view;
    /// The button went down on an eye, and is still down.
    bool m_held = false;
};

} // namespace marey::tree
