#pragma once

class QMenu;

namespace marey::gui {

class MainWindow;

/// The commands on the selected character's capture, or on the only character's.
void fillMotionMenu(QMenu &menu, MainWindow &window);

/// Adds a button that trims it to the banner's warning about a lone T-pose, if a character has one.
void offerToTrimTPoses(MainWindow &window);

} // namespace marey::gui
