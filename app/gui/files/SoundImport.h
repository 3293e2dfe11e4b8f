#pragma once

#include <QString>

namespace marey::gui {

class MainWindow;

/// By its extension.
bool isSoundFile(const QString &path);

/// Makes the file the scene's sound, once a job has found that it can be decoded. It starts where the last one did.
void importSound(MainWindow &window, const QString &path);

void askAndImportSound(MainWindow &window);

} // namespace marey::gui
