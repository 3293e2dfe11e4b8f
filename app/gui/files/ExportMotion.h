#pragma once

class QString;

namespace marey::gui {

class MainWindow;

/// Asks for a file in one of the formats that other programs read, and writes the marked frames in the background.
void exportMotion(MainWindow &window);
void exportMotionTo(MainWindow &window, const QString &path);

} // namespace marey::gui
