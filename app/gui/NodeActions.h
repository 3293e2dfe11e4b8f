#pragma once

#include "model/document/Workspace.h"

#include <QAction>

namespace marey::gui {

/// The commands on the selected nodes, for the Edit menu and the tree's context menu.
class NodeActions : public QObject
{
    Q_OBJECT

public:
    NodeActions(document::Workspace &workspace, QObject *parent);

    /// In the menu's order, with separators.
    const QList<QAction *> &all() const { return m_all; }
    /// Delete and Select All, whose keys work only in the views that they are added to: in the graph they mean keys.
    QList<QAction *> viewActions() const { return {m_delete, m_selectAll}; }

signals:
    void renameWanted();
    void channelsWanted();

private:
    void addNodeActions();
    void addParentActions();
    void addSeparator();
    void updateState();

    document::Workspace &m_workspace;
    QList<QAction *> m_all;
    QAction *m_delete = nullptr;
    QAction *m_parent = nullptr;
    QAction *m_unparent = nullptr;
    QAction *m_selectAll = nullptr;
};

} // namespace marey::gui
