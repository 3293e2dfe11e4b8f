#pragma once

#include "model/document/NodeCommands.h"
#include "widgets/tree/TreeView.h"

#include <QTimer>

namespace marey::tree {

/// Drags the selected nodes onto a row to reparent them, or between rows to reorder them. Nodes never leave their
/// tree, so this needs none of the desktop's drag and drop, which stays free for files.
class RowDrag : public QObject
{
public:
    RowDrag(document::Workspace &workspace, TreeView &view);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    struct Target {
        edit::Place place;
        /// In the viewport: round a row, or a line between two.
        QRect mark;
    };

    bool handleMouse(const QMouseEvent &event);
    Target targetAt(QPoint point) const;
    void showTarget();
    void scrollAtEdges();
    void stop();

    document::Workspace &m_workspace;
    TreeView &m_view;
    QWidget *m_mark;
    QTimer m_scroll;
    /// Set from a press on a node's row until its release.
    std::optional<QPoint> m_pressed;
    QPoint m_pointer;
    enum class State { Idle, Dragging, Cancelled } m_state = State::Idle;
};

} // namespace marey::tree
