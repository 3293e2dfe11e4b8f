#include "app/gui/commands/CommandList.h"

#include "app/gui/commands/CommandSearch.h"
#include "widgets/common/Theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>

namespace marey::gui {

namespace {

enum Column { Name, Place, Keys, ColumnCount };

/// Qt lists the keyboard's own Copy or Save key, which few have, after the usual ones.
QString keysOf(const QAction &action)
{
    QStringList keys;
    for (const QKeySequence &sequence : action.shortcuts().mid(0, 2))
        keys << sequence.toString(QKeySequence::NativeText);
    // A lone dot would pass for dust.
    if (keys == QStringList{"."} || keys == QStringList{","})
        return keys.first() == "." ? CommandList::tr("Full stop") : CommandList::tr("Comma");
    return keys.join("  or  ");
}

} // namespace

CommandList::CommandList(Commands commands, Disabled disabled, QLineEdit &field, QWidget *parent)
    : QTreeWidget(parent), m_all(std::move(commands)), m_disabled(disabled)
{
    setColumnCount(ColumnCount);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setStyleSheet(
        QString("QTreeView::item { border: 0; padding: 4px 6px; } QTreeView::item:selected { background: %1; }")
            .arg(common::colors::highlight.name()));
    header()->setSectionResizeMode(QHeaderView::Stretch);

    field.addAction(common::icon("search"), QLineEdit::LeadingPosition);
    field.installEventFilter(this);
    connect(&field, &QLineEdit::textChanged, this, &CommandList::narrow);
    narrow({});
}

QAction *CommandList::currentAction() const
{
    const int row = currentIndex().row();
    return row >= 0 && row < std::ssize(m_shown) ? m_shown[row].action.data() : nullptr;
}

bool CommandList::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::KeyPress && qobject_cast<QLineEdit *>(watched)) {
        auto *press = static_cast<QKeyEvent *>(event);
        if (QList<int>{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}.contains(press->key())) {
            keyPressEvent(press);
            return true;
        }
    }
    return QTreeWidget::eventFilter(watched, event);
}

void CommandList::narrow(const QString &typed)
{
    clear();
    m_shown = matching(m_all, typed);
    std::erase_if(m_shown, [](const Command &command) { return !command.action; });
    for (const Command &command : m_shown) {
        auto *item = new QTreeWidgetItem(this, {command.name, command.place, keysOf(*command.action)});
        const bool isGrey = m_disabled == Disabled::Greyed && !command.action->isEnabled();
        const QColor grey = common::colors::dimText.darker(125);
        item->setForeground(Name, isGrey ? grey : common::colors::text);
        item->setForeground(Place, isGrey ? grey : common::colors::dimText);
        item->setForeground(Keys, item->foreground(Name));
        item->setTextAlignment(Keys, Qt::AlignRight | Qt::AlignVCenter);
    }
    setCurrentItem(topLevelItem(0));
}

} // namespace marey::gui
