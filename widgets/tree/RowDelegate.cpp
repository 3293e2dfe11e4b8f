#include "widgets/tree/RowDelegate.h"

#include "model/document/SceneTreeModel.h"
#include "widgets/common/Marks.h"
#include "widgets/common/Theme.h"

namespace marey::tree {

using namespace common;
using document::RowKind;

namespace {

constexpr int iconSize = 16;
constexpr int markWidth = 14;

QColor labelColor(const document::TreeRow &row, bool selected)
{
    if (row.kind == RowKind::Channel)
        return channelColor(row.key).lighter(selected ? 135 : 100);
    return selected ? Qt::white : row.kind == RowKind::Node ? colors::text : colors::dimText;
}

} // namespace

void RowDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const document::TreeRow &row = document::SceneTreeModel::rowAt(index);
    QRect room = option.rect.adjusted(4, 0, -4, 0);
    const auto takeMarkPlace = [&] {
        room.setRight(room.right() - markWidth);
        return QPointF(room.right() + markWidth / 2.0, room.top() + room.height() / 2.0);
    };
    if (row.captured)
        drawCaptureMark(*painter, takeMarkPlace(), colors::captured);
    if (row.keyed)
        drawKeyMark(*painter, takeMarkPlace(), colors::key, colors::key, 3.5);
    if (row.kind == RowKind::Node) {
        if (!m_icons.contains(row.icon))
            m_icons.insert(row.icon, icon(row.icon));
        m_icons[row.icon].paint(painter,
                                {room.left(), room.top() + (room.height() - iconSize) / 2, iconSize, iconSize});
        room.setLeft(room.left() + iconSize + 4);
    }
    painter->save();
    painter->setPen(labelColor(row, option.state.testFlag(QStyle::State_Selected)));
    painter->drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                      option.fontMetrics.elidedText(row.label.simplified(), Qt::ElideRight, room.width()));
    painter->restore();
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
