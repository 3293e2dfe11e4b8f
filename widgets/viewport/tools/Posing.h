#pragma once

#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/tools/Toolbox.h"

namespace marey::viewport {

/// Gives a viewport its tool strip, its overlay and the tools that pose the scene and edit its paths. They lie over its
/// earlier children. Returns what starts the drawing of a path.
std::function<void()> addPosingTools(QWidget &view, Toolbox &tools, document::Workspace &workspace,
                                     const Navigator &navigator);

} // namespace marey::viewport
