#include "widgets/tree/RowButtons.h"

#include "model/document/NodeCommands.h"
#include "widgets/tree/RowDelegate.h"

#include <QMouseEvent>

namespace marey::tree {

using document::SceneTreeModel;

RowButtons::RowButtons(document::Workspace &workspace, TreeView &view)
    : QObject(&view), m_workspace(workspace), m_view(view)
{
    view.viewport()->installEventFilter(this);
    // The rows below a hidden one are dimmed too.
    connect(view.model(), &QAbstractItemModel::dataChanged, view.viewport(), qOverload<>(&QWidget::update));
}

bool RowButtons::eventFilter(QObject *, QEvent *event)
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
    m_held = false;
    if (mouse.button() != Qt::LeftButton || !row.isValid() ||
        SceneTreeModel::rowAt(row).kind != document::RowKind::Node)
        return false;
    const document::TreeRow shown = SceneTreeModel::rowAt(row);
    const bool offersChannels = shown.listsChannels || m_view.selectionModel()->isSelected(row);
    if (RowDelegate::eyeRect(m_view.visualRect(row)).contains(point))
        document::toggleVisible(m_workspace, {shown.node});
    else if (offersChannels && RowDelegate::channelsRect(m_view.visualRect(row)).contains(point))
        m_view.listChannels({shown.node}, !shown.listsChannels);
    else
        return false;
    m_held = true;
    return true;
}

} // namespace marey::tree
