#include "widgets/tree/TreeView.h"

#include "widgets/common/Theme.h"
#include "widgets/tree/RowDelegate.h"

#include <QKeyEvent>
#include <QPainter>

namespace marey::tree {

using document::SceneTreeModel;

TreeView::TreeView(SceneTreeModel &model, QWidget *parent)
    : QTreeView(parent), m_model(model), m_opened(common::icon("chevron-down")), m_closed(common::icon("chevron-right"))
{
    setModel(&model);
    setItemDelegate(new RowDelegate(this));
    setHeaderHidden(true);
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setIndentation(12);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(EditKeyPressed);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void TreeView::openNodes(const std::vector<NodeId> &nodes)
{
    constexpr std::size_t mostToOpen = 400;
    for (const NodeId &id : nodes) {
        const QModelIndex node = m_model.indexOf(id);
        const QModelIndex last = m_model.index(m_model.rowCount(node) - 1, 0, node);
        const bool holdsNodes = last.isValid() && SceneTreeModel::rowAt(last).kind == document::RowKind::Node;
        if (holdsNodes && (nodes.size() <= mostToOpen || !node.parent().isValid())) {
            deferLayout();
            expand(node);
        }
    }
}

void TreeView::listChannels(const std::vector<NodeId> &nodes, bool lists)
{
    for (const NodeId &id : nodes) {
        deferLayout();
        m_model.setListsChannels(id, lists);
        const QModelIndex node = m_model.indexOf(id);
        if (lists)
            expand(node);
        for (int row = 0; lists && row < m_model.rowCount(node); ++row) {
            // A still node's properties, which are twenty for an emitter, stay closed.
            const document::TreeRow &shown = SceneTreeModel::rowAt(m_model.index(row, 0, node));
            if (shown.kind == document::RowKind::Property && (shown.keyed || shown.captured))
                expand(m_model.index(row, 0, node));
        }
    }
}

void TreeView::setEmptyText(const QString &text)
{
    m_emptyText = text;
    viewport()->update();
}

void TreeView::drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const QRect whole(0, option.rect.top(), viewport()->width(), option.rect.height());
    QStyleOptionViewItem row = option;
    row.rect = visualRect(index);
    row.state.setFlag(QStyle::State_Selected, selectionModel()->isSelected(index));
    if (row.state.testFlag(QStyle::State_Selected))
        painter->fillRect(whole, common::colors::highlight);
    else if (hasFocus() && index == currentIndex())
        painter->fillRect(whole, common::colors::window);
    drawBranches(painter, {row.rect.left() - indentation(), whole.top(), indentation(), whole.height()}, index);
    itemDelegate()->paint(painter, row, index);
}

void TreeView::drawBranches(QPainter *painter, const QRect &rect, const QModelIndex &index) const
{
    if (m_model.hasChildren(index))
        (isExpanded(index) ? m_opened : m_closed).paint(painter, {rect.right() - 9, rect.center().y() - 5, 12, 12});
}

void TreeView::paintEvent(QPaintEvent *event)
{
    QTreeView::paintEvent(event);
    if (indexAt({0, 0}).isValid())
        return;
    QPainter painter(viewport());
    painter.setPen(common::colors::dimText);
    painter.drawText(viewport()->rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
}

void TreeView::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Space && event->modifiers() == Qt::NoModifier)
        event->ignore();
    else
        QTreeView::keyPressEvent(event);
}

} // namespace marey::tree
