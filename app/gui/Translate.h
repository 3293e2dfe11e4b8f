#pragma once

#include "app/gui/MainWindow.h"

namespace marey::gui {

/// For the free functions that build the window's menus and dialogs.
inline QString tr(const char *text)
{
    return MainWindow::tr(text);
}

} // namespace marey::gui
