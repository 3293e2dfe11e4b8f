#pragma once

namespace marey::gui {

class MainWindow;

/// Fills the window's menu bar.
void addMenus(MainWindow &window);

} // namespace marey::gui
