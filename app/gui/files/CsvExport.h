#pragma once

namespace marey::gui {

class MainWindow;

/// Asks which curves to write and where, and writes them in the background.
void exportCsv(MainWindow &window);

} // namespace marey::gui
