#include "app/gui/commands/CommandDialogs.h"

#include "app/gui/commands/CommandList.h"
#include "widgets/common/Theme.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QVBoxLayout>

namespace marey::gui {

namespace {

/// Fills `owner` with a field, the list, and a line that says what the current command does.
std::pair<QLineEdit *, CommandList *> addList(QWidget &owner, Commands commands, CommandList::Disabled disabled)
{
    auto *field = new QLineEdit(&owner);
    field->setPlaceholderText(QObject::tr("Search commands"));
    field->setAccessibleName(field->placeholderText());
    field->setMinimumHeight(28);
    auto *list = new CommandList(std::move(commands), disabled, *field, &owner);
    auto *tip = new QLabel(&owner);
    tip->setTextFormat(Qt::PlainText);
    tip->setProperty("dim", true);
    tip->setIndent(6);
    tip->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto explain = [list, tip, disabled] {
        const QAction *action = list->currentAction();
        if (!action)
            tip->setText(QObject::tr("No command matches."));
        else if (disabled == CommandList::Disabled::Greyed && !action->isEnabled())
            tip->setText(QObject::tr("Not available now. %1").arg(action->statusTip()));
        else
            tip->setText(action->statusTip());
    };
    QObject::connect(list, &QTreeWidget::currentItemChanged, tip, explain);
    QObject::connect(field, &QLineEdit::textChanged, tip, explain);
    explain();

    auto *column = new QVBoxLayout(&owner);
    column->setContentsMargins(8, 8, 8, 8);
    column->addWidget(field);
    column->addWidget(list);
    column->addWidget(tip);
    field->setFocus();
    return {field, list};
}

} // namespace

void showCommandSearch(QMainWindow &window)
{
    auto *popup = new QFrame(&window, Qt::Popup);
    popup->setObjectName("commandSearch");
    popup->setAttribute(Qt::WA_DeleteOnClose);
    popup->setStyleSheet(QString("#commandSearch { background: %1; border: 1px solid %2; }")
                             .arg(common::colors::raised.name(), common::colors::line.lighter(140).name()));
    const auto [field, list] = addList(*popup, commandsOf(window), CommandList::Disabled::Greyed);
    const auto run = [popup, commands = list] {
        QAction *action = commands->currentAction();
        if (!action || !action->isEnabled())
            return;
        // The command finds the focus where the user left it, and may run an event loop after the popup has gone.
        popup->close();
        QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
    };
    QObject::connect(field, &QLineEdit::returnPressed, popup, run);
    QObject::connect(list, &QTreeWidget::itemClicked, popup, run);

    popup->resize(QSize(640, 400).boundedTo(window.size()));
    popup->move(window.mapToGlobal(QPoint((window.width() - popup->width()) / 2, window.menuBar()->height() + 8)));
    popup->show();
}

void showShortcuts(QMainWindow &window)
{
    auto *dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Shortcuts"));
    dialog->resize(680, 620);
    Commands commands = commandsOf(window);
    std::erase_if(commands, [](const Command &command) { return command.action->shortcut().isEmpty(); });
    addList(*dialog, std::move(commands), CommandList::Disabled::Plain);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close, dialog);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto *note = new QLabel(
        QObject::tr("Keys go to the view under the pointer, and the status bar says what the mouse does there."),
        dialog);
    note->setIndent(6);
    dialog->layout()->addWidget(note);
    dialog->layout()->addWidget(buttons);
    dialog->show();
}

} // namespace marey::gui
