#include "widgets/tree/EyeToggle.h"

#include "model/document/NodeCommands.h"
#include "widgets/tree/RowDelegate.h"

#include <QMouseEvent>

namespace marey::tree {

using document::SceneTreeModel;

EyeToggle::EyeToggle(document::Workspace &workspace, TreeView &view)
    : QObject(&view), m_workspace(workspace), m_view(view)
{
    view.viewport()->installEventFilter(this);
    // The rows below a hidden one are dimmed too.
    connect(view.model(), &QAbstractItemModel::dataChanged, view.viewport(), qOverload<>(&QWidget::update));
}

bool EyeToggle::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::MouseMove)
        return m_held;
    if (event->type() == QEvent::MouseButtonRelease)
        return std::exchange(m_held, false);
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick)
        return false;
    const auto &mouse = *static_cast<QMouseEvent *>(event);
    const QPoint point = mouse.position().toPoint();
    const QModelIndex row = m_view.indexAt(point);
    m_held = mouse.button() == Qt::LeftButton && row.isValid() &&
             SceneTreeModel::rowAt(row).kind == document::RowKind::Node &&
             RowDelegate::eyeRect(m_view.visualRect(row)).contains(point);
    if (m_held)
        document::toggleVisible(m_workspace, {SceneTreeModel::rowAt(row).node});
    return m_held;
}

} // namespace marey::tree
