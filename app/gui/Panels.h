#pragma once

#include "app/gui/Session.h"

#include <QDockWidget>
#include <QMainWindow>

namespace marey::clips {
class ClipsPanel;
}

namespace marey::mapping {
class MappingPanel;
}
namespace marey::tree {
class TreePanel;
}

namespace marey::viewport {
class ViewportWidget;
}

namespace marey::gui {

class Banner;
class NodeActions;
class PoseMenu;

/// The views of a main window, and their layout, which the user's settings remember.
class Panels : public QObject
{
    Q_OBJECT

public:
    Panels(Session &session, QMainWindow &window);

    Banner &banner() const { return *m_banner; }
    viewport::ViewportWidget &mainViewport() const { return *m_viewport; }
    NodeActions &nodeActions() const { return *m_nodeActions; }
    QMenu &addMenu() const { return *m_addMenu; }
    PoseMenu &poseMenu() const { return *m_poseMenu; }
    QAction &findAction() const { return *m_find; }
    /// The tree, the inspector and the Animation panel.
    const QList<QDockWidget *> &docks() const { return m_docks; }

    /// Closed until it is asked for; then it shares the inspector's place.
    QDockWidget &problemsDock() const { return *m_problems; }
    void showProblems();
    /// Closed until it is asked for; then it lies under the tree.
    QDockWidget &clipsDock() const { return *m_clipsDock; }
    clips::ClipsPanel &clipsPanel() const { return *m_clips; }
    void showClips();
    /// Closed until it is asked for; then it shares the inspector's place.
    QDockWidget &mappingDock() const { return *m_mappingDock; }
    mapping::MappingPanel &mappingPanel() const { return *m_mapping; }
    void showMapping();

    /// Closed until it is asked for; then it lies under the tree.
    QDockWidget &posesDock() const { return *m_posesDock; }

    /// Has every viewport frame the whole animation afresh.
    void frameTakes() const;

    /// Another view of the document, in a dock that is deleted when closed.
    void addViewport();
    void resetLayout();
    /// Before the window is shown. Floating panels stay hidden until showFloating, which comes after it is.
    void restoreLayout();
    void showFloating();
    void saveLayout() const;

private:
    void wireNodeActions(tree::TreePanel &tree);
    void wirePoses(tree::TreePanel &tree);
    void showUnderTree(QDockWidget &dock);
    void offerContextMenu(QWidget &view);
    QDockWidget *makeDock(const QString &name, const QString &title, QWidget *content);
    QDockWidget *makeViewportDock(int number);
    QList<QDockWidget *> viewportDocks() const;

    Session &m_session;
    QMainWindow &m_window;
    Banner *m_banner;
    viewport::ViewportWidget *m_viewport;
    NodeActions *m_nodeActions = nullptr;
    QMenu *m_addMenu = nullptr;
    PoseMenu *m_poseMenu = nullptr;
    QDockWidget *m_posesDock = nullptr;
    QAction *m_find = nullptr;
    QMenu *m_contextMenu = nullptr;
    QList<QDockWidget *> m_docks;
    QDockWidget *m_problems = nullptr;
    clips::ClipsPanel *m_clips = nullptr;
    QDockWidget *m_clipsDock = nullptr;
    mapping::MappingPanel *m_mapping = nullptr;
    QDockWidget *m_mappingDock = nullptr;
    /// Those that showFloating is to show.
    QList<QDockWidget *> m_waiting;
};

} // namespace marey::gui
