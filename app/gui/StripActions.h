#pragma once

class QMenu;

namespace marey::gui {

class MainWindow;

/// Adds the commands that give the current character another take, and those for its library of clips.
void addStripActions(QMenu &menu, MainWindow &window);

} // namespace marey::gui
