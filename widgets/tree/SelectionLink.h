#pragma once

#include "model/document/Workspace.h"
#include "widgets/tree/TreeView.h"

namespace marey::tree {

/// Keeps a tree's selected rows and the Workspace's selection the same, whichever changes.
class SelectionLink : public QObject
{
public:
    SelectionLink(document::Workspace &workspace, TreeView &view, const document::SceneTreeModel &model);

    /// Opens the way to the selected rows, and scrolls to the current one.
    void reveal();

private:
    document::Selection selectionOfRows() const;
    QModelIndexList rowsOfSelection() const;
    void readRows();
    void selectRows();
    void openChannels(const QModelIndex &node);

    document::Workspace &m_workspace;
    TreeView &m_view;
    const document::SceneTreeModel &m_model;
    bool m_busy = false;
    /// A node was selected before the model heard of it.
    bool m_revealPending = false;
};

} // namespace marey::tree
