#pragma once

class QMainWindow;

namespace marey::gui {

/// A popup that finds any of the window's commands by a few of its letters, and runs it.
void showCommandSearch(QMainWindow &window);
/// Lists the commands that have keys.
void showShortcuts(QMainWindow &window);

} // namespace marey::gui
