#pragma once

namespace marey::gui {

class MainWindow;

/// Asks what to render and where to, and renders it in the background.
void renderDocument(MainWindow &window);

} // namespace marey::gui
