#pragma once

#include <QStringList>

namespace marey::gui {

class MainWindow;

/// Empty if the user cancels. `filters` are as in QFileDialog: "Tables (*.csv)".
QStringList askForFiles(MainWindow &window, const QString &title, const QStringList &filters);

/// Suggests the document's name with the first filter's extension. A name typed without an extension gets that of the
/// chosen filter. Empty if the user cancels.
QString askWhereToWrite(MainWindow &window, const QString &title, const QStringList &filters);

} // namespace marey::gui
