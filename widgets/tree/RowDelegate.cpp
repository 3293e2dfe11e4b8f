#include "widgets/tree/RowDelegate.h"

#include "model/document/SceneTreeModel.h"
#include "widgets/common/Marks.h"
#include "widgets/common/Theme.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QToolTip>

namespace marey::tree {

using namespace common;
using document::RowKind;

namespace {

constexpr int iconSize = 16;
constexpr int markWidth = 14;
constexpr int eyeWidth = 22;

QColor labelColor(const document::TreeRow &row, bool selected)
{
    return selected ? Qt::white : row.kind == RowKind::Node ? colors::text : colors::dimText;
}

bool isWithinHidden(QModelIndex index)
{
    while (index.isValid() && !document::SceneTreeModel::rowAt(index).hidden)
        index = index.parent();
    return index.isValid();
}

} // namespace

QRect RowDelegate::eyeRect(const QRect &row)
{
    return {row.right() - eyeWidth, row.top(), eyeWidth, row.height()};
}

QRect RowDelegate::channelsRect(const QRect &row)
{
    return {row.right() - eyeWidth - iconSize, row.top(), iconSize, row.height()};
}

void RowDelegate::paintIcon(QPainter &painter, const QString &name, QPoint centre) const
{
    if (!m_icons.contains(name))
        m_icons.insert(name, icon(name));
    m_icons[name].paint(&painter, {centre.x() - iconSize / 2, centre.y() + 1 - iconSize / 2, iconSize, iconSize});
}

void RowDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const document::TreeRow &row = document::SceneTreeModel::rowAt(index);
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    painter->save();
    if (row.kind == RowKind::Node) {
        painter->setOpacity(row.hidden || selected ? 0.9 : 0.3);
        paintIcon(*painter, row.hidden ? "eye-closed" : "eye", eyeRect(option.rect).center());
    }
    painter->setOpacity(isWithinHidden(index) ? 0.45 : 1);
    QRect room = option.rect.adjusted(4, 0, -eyeWidth - 2, 0);
    if (row.kind == RowKind::Node && (selected || row.listsChannels)) {
        paintIcon(*painter, "channels", channelsRect(option.rect).center());
        room.setRight(room.right() - iconSize);
    }
    if (row.locked) {
        paintIcon(*painter, "lock", {room.right() - iconSize / 2, room.center().y()});
        room.setRight(room.right() - iconSize);
    }
    const auto takeMarkPlace = [&] {
        room.setRight(room.right() - markWidth);
        return QPointF(room.right() + markWidth / 2.0, room.top() + room.height() / 2.0);
    };
    if (row.captured)
        drawCaptureMark(*painter, takeMarkPlace(), colors::captured);
    if (row.keyed)
        drawKeyMark(*painter, takeMarkPlace(), colors::key, colors::key, 3.5);
    if (row.kind == RowKind::Node) {
        paintIcon(*painter, row.icon, {room.left() + iconSize / 2, room.center().y()});
        room.setLeft(room.left() + iconSize + 4);
    } else if (row.kind == RowKind::Channel) {
        // In the column of the arrows, which a channel lacks.
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(channelColor(row.key));
        painter->drawEllipse(QPointF(option.rect.left() - 4, room.top() + room.height() / 2.0), 2.5, 2.5);
    }
    painter->setPen(labelColor(row, selected));
    painter->drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                      option.fontMetrics.elidedText(row.label.simplified(), Qt::ElideMiddle, room.width()));
    painter->restore();
}

bool RowDelegate::helpEvent(QHelpEvent *event, QAbstractItemView *view, const QStyleOptionViewItem &option,
                            const QModelIndex &index)
{
    const QString label = index.isValid() ? document::SceneTreeModel::rowAt(index).label : QString();
    const int room = option.rect.width() - iconSize - eyeWidth - 2 * markWidth - 10;
    const bool isCut = !label.isEmpty() && option.fontMetrics.horizontalAdvance(label) > room;
    const bool isOnButton = !label.isEmpty() && view->selectionModel()->isSelected(index) &&
                            channelsRect(option.rect).contains(event->pos());
    QToolTip::showText(event->globalPos(),
                       isOnButton ? tr("Show/Hide Channels (C)")
                       : isCut    ? "<nobr>" + label.toHtmlEscaped() + "</nobr>"
                                  : QString(),
                       view);
    return true;
}

QSize RowDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &) const
{
    return {100, std::max(22, option.fontMetrics.height() + 6)};
}

void RowDelegate::updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option, const QModelIndex &) const
{
    editor->setGeometry(option.rect.adjusted(iconSize + 2, 0, 0, 0));
}

} // namespace marey::tree
