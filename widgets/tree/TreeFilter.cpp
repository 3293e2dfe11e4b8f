#include "widgets/tree/TreeFilter.h"

#include "widgets/common/SearchText.h"

#include <algorithm>

namespace marey::tree {

using document::SceneTreeModel;

TreeFilter::RowName TreeFilter::nameOf(const QModelIndex &index)
{
    const document::TreeRow &row = SceneTreeModel::rowAt(index);
    return {row.node.text(), row.key};
}

void TreeFilter::forEachParentRow(const QModelIndex &parent,
                                  const std::function<void(const QModelIndex &)> &visit) const
{
    for (int row = 0; row < m_model.rowCount(parent); ++row) {
        if (const QModelIndex child = m_model.index(row, 0, parent); m_model.hasChildren(child)) {
            visit(child);
            forEachParentRow(child, visit);
        }
    }
}

void TreeFilter::setText(const QString &text)
{
    const QStringList words = common::foldedForSearch(text).simplified().split(' ', Qt::SkipEmptyParts);
    if (words == m_words)
        return;
    m_view.deferLayout();
    if (!isActive())
        forEachParentRow({}, [&](const QModelIndex &row) { m_openBefore.insert(nameOf(row), m_view.isExpanded(row)); });
    // The model tells of its new rows at once, which must not filter them twice.
    m_words.clear();
    m_model.setListsAllChannels(!words.isEmpty());
    m_words = words;
    forEachParentRow({}, [&](const QModelIndex &row) {
        const bool isOpen = m_view.isExpanded(row);
        if (const bool open = !isActive() && m_openBefore.value(nameOf(row), isOpen); open != isOpen)
            m_view.setExpanded(row, open);
    });
    filterChildren({}, {}, false);
    if (!isActive())
        m_openBefore.clear();
}

void TreeFilter::refresh()
{
    if (!isActive())
        return;
    m_view.deferLayout();
    filterChildren({}, {}, false);
}

/// Returns whether anything below `parent` matches in its own right.
bool TreeFilter::filterChildren(const QModelIndex &parent, const QString &context, bool parentMatches)
{
    bool any = false;
    for (int at = 0; at < m_model.rowCount(parent); ++at) {
        const QModelIndex child = m_model.index(at, 0, parent);
        const document::TreeRow &row = SceneTreeModel::rowAt(child);
        const bool isNode = row.kind == document::RowKind::Node;
        const QString label = common::foldedForSearch(row.label);
        const QString text = isNode ? label : context + ' ' + label;
        const bool matches =
            std::ranges::all_of(std::as_const(m_words), [&](const QString &word) { return text.contains(word); });
        const bool holdsMatch = filterChildren(child, text, matches);
        if (holdsMatch && isActive())
            m_view.expand(child);
        // A node's name alone does not ask for its channels.
        const bool isUnasked = !isNode && parentMatches && isActive() &&
                               SceneTreeModel::rowAt(parent).kind == document::RowKind::Node &&
                               !m_model.listsChannels(row.node);
        const bool shown = (matches || holdsMatch) && !isUnasked;
        if (m_view.isRowHidden(at, parent) == shown)
            m_view.setRowHidden(at, parent, !shown);
        any |= shown && (isNode || !parentMatches);
    }
    return any;
}

} // namespace marey::tree
