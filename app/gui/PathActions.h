#pragma once

class QMenu;

namespace marey::gui {

class MainWindow;

/// The commands on the selected path, on its selected point and on what follows paths.
void fillPathMenu(QMenu &menu, MainWindow &window);

} // namespace marey::gui
