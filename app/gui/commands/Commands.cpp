#include "app/gui/commands/Commands.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QRegularExpression>

namespace marey::gui {

namespace {

QString withoutMnemonic(QString text)
{
    static const QRegularExpression mark("&(.)");
    return text.replace(mark, "\\1");
}

void collect(const QList<QAction *> &actions, const QStringList &path, Commands &commands)
{
    for (QAction *action : actions) {
        const QString name = withoutMnemonic(action->text());
        if (action->isSeparator() || !action->isVisible() || name.isEmpty())
            continue;
        if (QMenu *menu = action->menu()) {
            // Some fill themselves only now.
            emit menu->aboutToShow();
            collect(menu->actions(), path + QStringList{name}, commands);
        } else if (std::ranges::none_of(commands, [&](const Command &known) { return known.action == action; })) {
            commands.push_back({action, name, path.join(" › ")});
        }
    }
}

/// Every viewport has its own actions, and the menu's stand for them all.
bool hasNewKey(const QAction &action, const Commands &commands)
{
    return !action.shortcut().isEmpty() && std::ranges::none_of(commands, [&](const Command &known) {
        return known.action->shortcut() == action.shortcut() && known.action->text() == action.text();
    });
}

} // namespace

Commands commandsOf(const QMainWindow &window)
{
    Commands commands;
    collect(window.menuBar()->actions(), {}, commands);
    const QList<QDockWidget *> docks = window.findChildren<QDockWidget *>();
    for (const QDockWidget *dock : docks) {
        for (const QMenuBar *bar : dock->findChildren<QMenuBar *>())
            collect(bar->actions(), {dock->windowTitle()}, commands);
    }
    const auto addKeys = [&commands](const QWidget &panel, const QString &title) {
        for (const QWidget *view : panel.findChildren<QWidget *>()) {
            for (QAction *action : view->actions()) {
                if (hasNewKey(*action, commands))
                    collect({action}, {title}, commands);
            }
        }
    };
    addKeys(*window.centralWidget(), QObject::tr("Viewport"));
    for (const QDockWidget *dock : docks)
        addKeys(*dock, dock->windowTitle());
    return commands;
}

} // namespace marey::gui
