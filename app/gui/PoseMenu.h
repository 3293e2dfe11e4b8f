#pragma once

#include "model/document/Workspace.h"

#include <QMenu>

namespace marey::gui {

/// The commands that pose bodies: poses, pins and constraints, and moving the selection through a rig.
class PoseMenu : public QMenu
{
    Q_OBJECT

public:
    PoseMenu(document::Workspace &workspace, QWidget *parent);

    /// Copy and the two pastes, whose keys work only in the views that they are added to: in the graph they mean keys.
    const QList<QAction *> &viewActions() const { return m_viewActions; }

signals:
    void saveWanted();
    /// A character is now keyed at frame 0, and plays nothing.
    void started();
    void breakdownWanted();

private:
    void addPoseActions();
    void addSolverActions();
    void addSelectionActions();

    document::Workspace &m_workspace;
    QList<QAction *> m_viewActions;
};

} // namespace marey::gui
