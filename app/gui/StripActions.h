#pragma once

class QMenu;

namespace marey::gui {

class MainWindow;

/// Adds the commands that give the current character another take: Append Motion and Replace Motion.
void addStripActions(QMenu &menu, MainWindow &window);

} // namespace marey::gui
