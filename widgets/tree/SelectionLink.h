#pragma once

#include "model/document/Workspace.h"
#include "widgets/tree/TreeView.h"

namespace marey::tree {

/// Keeps a tree's selected rows and the Workspace's selection the same, whichever changes.
class SelectionLink : public QObject
{
public:
    SelectionLink(document::Workspace &workspace, TreeView &view, const document::SceneTreeModel &model);

    /// Opens the way to the current row and scrolls to it. What it opened for the row before closes again.
    void reveal();

private:
    document::Selection selectionOfRows() const;
    QModelIndexList rowsOfSelection() const;
    void readRows();
    void selectRows();

    document::Workspace &m_workspace;
    TreeView &m_view;
    const document::SceneTreeModel &m_model;
    bool m_busy = false;
    /// A node was selected before the model heard of it.
    bool m_revealPending = false;
    QList<QPersistentModelIndex> m_revealed;
    std::vector<NodeId> m_added;
};

} // namespace marey::tree
