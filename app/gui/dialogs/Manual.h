#pragma once

class QWidget;

namespace marey::gui {

/// Opens the README and the pages that it links to, in a window that blocks nothing.
void showManual(QWidget *parent);

} // namespace marey::gui
