#pragma once

class QMenu;

namespace marey::gui {

class MainWindow;

/// Check Motion, and the Repair submenu.
void addRepairActions(QMenu &menu, MainWindow &window);

} // namespace marey::gui
