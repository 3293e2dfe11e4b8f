#pragma once

#include <QAction>
#include <QPointer>

#include <vector>

class QMainWindow;

namespace marey::gui {

/// An action, as the user knows it.
struct Command {
    QPointer<QAction> action;
    QString name;
    /// The menus that lead to it, after its panel if it has one: "Animation › Keys".
    QString place;
};

using Commands = std::vector<Command>;

/// The entries of the window's menus and of its panels', in their order; then the panels' keys that are in no menu.
Commands commandsOf(const QMainWindow &window);

} // namespace marey::gui
