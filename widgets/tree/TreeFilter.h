#pragma once

#include "widgets/tree/TreeView.h"

#include <QHash>

namespace marey::tree {

/// Hides the rows that do not match, and opens the way to those that do. It works on the view, not through a proxy
/// model, so that hidden rows stay selected.
class TreeFilter
{
public:
    TreeFilter(TreeView &view, document::SceneTreeModel &model) : m_view(view), m_model(model) {}

    /// Every word must be in a node's name, or in its name and one channel's label. With no words, all rows show, and
    /// are open or closed as they were before.
    void setText(const QString &text);
    bool isActive() const { return !m_words.isEmpty(); }
    /// Filters again, after the rows changed. It closes nothing.
    void refresh();

private:
    /// Names a row, whatever happens to the model.
    using RowName = std::pair<QString, QString>;

    static RowName nameOf(const QModelIndex &index);
    void forEachParentRow(const QModelIndex &parent, const std::function<void(const QModelIndex &)> &visit) const;
    bool filterChildren(const QModelIndex &parent, const QString &context, bool parentMatches);

    TreeView &m_view;
    document::SceneTreeModel &m_model;
    QStringList m_words;
    QHash<RowName, bool> m_openBefore;
};

} // namespace marey::tree
