#pragma once

class QString;

namespace marey::gui {

class MainWindow;

/// Asks for a file in one of the formats that other programs read, and for what to put in it, and writes that in the
/// background.
void exportMotion(MainWindow &window);
/// The marked frames of the timeline.
void exportMotionTo(MainWindow &window, const QString &path);

} // namespace marey::gui
