#pragma once

#include <QHash>
#include <QIcon>
#include <QStyledItemDelegate>

namespace marey::tree {

/// Paints a row of a SceneTreeModel: its icon, its label as plain text, and its marks at the right.
class RowDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    /// Where a node's row has the eye that hides it.
    static QRect eyeRect(const QRect &row);

    /// Where it has the button for its channels, while it is selected or lists them.
    static QRect channelsRect(const QRect &row);

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    /// Gives the whole of a label that does not fit.
    bool helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem &option,
                   const QModelIndex &index) override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                              const QModelIndex &index) const override;

private:
    void paintIcon(QPainter &painter, const QString &name, QPoint centre) const;

    mutable QHash<QString, QIcon> m_icons;
};

} // namespace marey::tree
