#pragma once

namespace marey::gui {

class MainWindow;

/// Asks about each backup that a Marey left behind when it died. False if there is none.
bool offerRecovery(MainWindow &window);

} // namespace marey::gui
