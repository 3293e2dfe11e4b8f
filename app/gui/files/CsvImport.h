#pragma once

#include <QStringList>

namespace marey::gui {

class MainWindow;

/// Reads the tables in the background and applies their curves to the scene, as one undo step.
void importCsv(MainWindow &window, const QStringList &paths);
void askAndImportCsv(MainWindow &window);

} // namespace marey::gui
