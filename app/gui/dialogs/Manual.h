#pragma once

class QWidget;

namespace marey::gui {

/// Opens the README at its list of pages, in a window that blocks nothing.
void showManual(QWidget *parent);

} // namespace marey::gui
