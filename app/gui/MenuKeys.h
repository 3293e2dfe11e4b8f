#pragma once

class QObject;

namespace marey::gui {

/// While `owner` lives, a plain key pressed in an open menu is the menu's, and no shortcut of the view behind it.
void keepKeysInMenus(QObject &owner);

} // namespace marey::gui
