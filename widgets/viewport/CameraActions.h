#pragma once

#include "widgets/viewport/Navigator.h"

namespace marey::viewport {

class Canvas;

/// Gives a viewport its standard views, the actions for scene cameras with their frame guide, and the onion skin.
/// `canvas` is null without OpenGL.
void addCameraActions(QWidget &viewport, document::Workspace &workspace, Navigator &navigator, Canvas *canvas);

} // namespace marey::viewport
