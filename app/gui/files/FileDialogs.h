#pragma once

#include <QStringList>

class QWidget;

namespace marey::gui {

class MainWindow;

/// Empty if the user cancels. `filters` are as in QFileDialog: "Tables (*.csv)".
QStringList askForFiles(MainWindow &window, const QString &title, const QStringList &filters);

/// Suggests the document's name with the first filter's extension. A name typed without an extension gets that of the
/// chosen filter. Any `options` are shown below, and stay the caller's. Empty if the user cancels.
QString askWhereToWrite(MainWindow &window, const QString &title, const QStringList &filters,
                        QWidget *options = nullptr);

} // namespace marey::gui
