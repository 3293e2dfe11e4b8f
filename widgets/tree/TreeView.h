#pragma once

#include "model/document/SceneTreeModel.h"

#include <QTreeView>

namespace marey::tree {

/// The scene tree's look and keys.
class TreeView : public QTreeView
{
public:
    explicit TreeView(document::SceneTreeModel &model, QWidget *parent = nullptr);

    /// Makes opening, closing or hiding many rows cost one layout, not one each. Call it first.
    void deferLayout() { scheduleDelayedItemsLayout(); }
    /// Opens new nodes to show their children; of a very large number, only those at the top level.
    void openNodes(const std::vector<NodeId> &nodes);
    /// Gives these nodes their channels' rows, opened, or takes them away.
    void listChannels(const std::vector<NodeId> &nodes, bool lists);

    /// What to say when no row shows.
    void setEmptyText(const QString &text);

    /// Letters are the window's shortcuts, and the filter does the searching.
    void keyboardSearch(const QString &) override {}

protected:
    void drawRow(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void drawBranches(QPainter *painter, const QRect &rect, const QModelIndex &index) const override;
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    document::SceneTreeModel &m_model;
    QIcon m_opened;
    QIcon m_closed;
    QString m_emptyText;
};

} // namespace marey::tree
