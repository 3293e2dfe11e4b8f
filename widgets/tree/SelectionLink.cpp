#include "widgets/tree/SelectionLink.h"

#include <QScopedValueRollback>
#include <QSet>

#include <set>

namespace marey::tree {

using document::RowKind;
using document::SceneTreeModel;
using document::Selection;

SelectionLink::SelectionLink(document::Workspace &workspace, TreeView &view, const SceneTreeModel &model)
    : QObject(&view), m_workspace(workspace), m_view(view), m_model(model)
{
    connect(view.selectionModel(), &QItemSelectionModel::selectionChanged, this, &SelectionLink::readRows);
    // A node's row also shows as selected while only some of its channels are. A click on it means all again.
    connect(&view, &QTreeView::clicked, this, &SelectionLink::readRows);
    connect(&workspace, &document::Workspace::selectionChanged, this, [this] {
        if (m_busy)
            return;
        selectRows();
        reveal();
    });
    // What is moved under a closed row would otherwise vanish.
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this](const scene::SceneChange &change) {
        const NodeId id = change.hierarchy ? m_workspace.selection().current() : NodeId();
        const scene::Node *before = change.before.find(id);
        const scene::Node *after = change.after.find(id);
        if (before && after && before->parent != after->parent)
            reveal();
    });
    // Rows that the user closes, works in or adds to are theirs.
    connect(&view, &QTreeView::pressed, this, [this] { m_revealed.clear(); });
    connect(&view, &QTreeView::collapsed, this, [this](const QModelIndex &row) { m_revealed.removeOne(row); });
    connect(&model, &SceneTreeModel::updated, this, [this](const std::vector<NodeId> &added) {
        m_added = added;
        selectRows();
        if (m_revealPending)
            reveal();
    });
    selectRows();
    reveal();
}

Selection SelectionLink::selectionOfRows() const
{
    Selection selection;
    std::set<NodeId> nodes;
    std::vector<NodeId> inRowOrder;
    for (const QModelIndex &index : m_view.selectionModel()->selectedIndexes()) {
        if (const NodeId &node = SceneTreeModel::rowAt(index).node; nodes.insert(node).second)
            inRowOrder.push_back(node);
        std::ranges::move(SceneTreeModel::channelsAt(index), std::back_inserter(selection.channels));
    }
    // Those that were selected keep their order, and the one last clicked goes to the end.
    const QModelIndex current = m_view.currentIndex();
    const NodeId last = current.isValid() ? SceneTreeModel::rowAt(current).node : NodeId();
    const bool lastIsSelected = nodes.erase(last) > 0;
    for (const std::vector<NodeId> *list : {&m_workspace.selection().nodes, &std::as_const(inRowOrder)})
        std::ranges::copy_if(*list, std::back_inserter(selection.nodes),
                             [&](const NodeId &id) { return nodes.erase(id); });
    if (lastIsSelected)
        selection.nodes.push_back(last);
    return selection;
}

/// Those of the current node come last.
QModelIndexList SelectionLink::rowsOfSelection() const
{
    const Selection &selection = m_workspace.selection();
    const std::set<ChannelRef> picked(selection.channels.begin(), selection.channels.end());
    const auto isPicked = [&](const ChannelRef &channel) { return picked.contains(channel); };
    QHash<NodeId, QModelIndexList> channelRows;
    for (const ChannelRef &channel : selection.channels) {
        QModelIndex row = m_model.indexOf(channel);
        if (!row.isValid())
            continue;
        const std::vector<ChannelRef> siblings = SceneTreeModel::channelsAt(row.parent());
        if (!siblings.empty() && std::ranges::all_of(siblings, isPicked))
            row = row.parent();
        if (QModelIndexList &rows = channelRows[channel.node]; !rows.contains(row))
            rows.append(row);
    }
    QModelIndexList rows;
    for (const NodeId &id : selection.nodes) {
        if (const QModelIndex node = m_model.indexOf(id); node.isValid())
            rows += channelRows.value(id, {node});
    }
    return rows;
}

void SelectionLink::readRows()
{
    if (m_busy || m_model.isUpdating())
        return;
    const QScopedValueRollback busy(m_busy, true);
    m_workspace.setSelection(selectionOfRows());
}

void SelectionLink::selectRows()
{
    const QScopedValueRollback busy(m_busy, true);
    const QModelIndexList rows = rowsOfSelection();
    QItemSelection ranges;
    for (const QModelIndex &row : rows) {
        // Qt's selections are quadratic in their number of ranges.
        if (!ranges.isEmpty() && ranges.last().bottomRight() == row.siblingAtRow(row.row() - 1))
            ranges.last() = QItemSelectionRange(ranges.last().topLeft(), row);
        else
            ranges.select(row, row);
    }
    m_view.selectionModel()->select(ranges, QItemSelectionModel::ClearAndSelect);
}

void SelectionLink::reveal()
{
    const NodeId current = m_workspace.selection().current();
    m_revealPending = !current.isEmpty() && !m_model.indexOf(current).isValid();
    const QModelIndexList rows = rowsOfSelection();
    if (rows.isEmpty())
        return;
    const QScopedValueRollback busy(m_busy, true);
    m_view.deferLayout();
    QList<QPersistentModelIndex> before = std::exchange(m_revealed, {});
    for (QModelIndex above = rows.last().parent(); above.isValid(); above = above.parent()) {
        if (before.removeOne(above) || !m_view.isExpanded(above))
            m_revealed << above;
        m_view.expand(above);
    }
    for (const QPersistentModelIndex &row : std::as_const(before)) {
        if (row != rows.last())
            m_view.collapse(row);
    }
    if (std::ranges::count(std::exchange(m_added, {}), current) > 0)
        m_revealed.clear();
    m_view.selectionModel()->setCurrentIndex(rows.last(), QItemSelectionModel::NoUpdate);
    m_view.scrollTo(rows.last());
}

} // namespace marey::tree
