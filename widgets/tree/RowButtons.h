#pragma once

#include "model/document/Workspace.h"
#include "widgets/tree/TreeView.h"

namespace marey::tree {

/// Takes the clicks on a node's eye, and on the button that lists its channels, leaving the selection as it is.
class RowButtons : public QObject
{
public:
    RowButtons(document::Workspace &workspace, TreeView &view);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    document::Workspace &m_workspace;
    TreeView &m_view;
    /// The button went down on one of them, and is still down.
    bool m_held = false;
};

} // namespace marey::tree
