#pragma once
#include "model/scene/Scene.h"

class QMenu;

namespace marey::gui {

class MainWindow;

/// Adds the commands that give the current character another take, and those for its library of clips.
void addStripActions(QMenu &menu, MainWindow &window);

/// Has the character perform the take's motion, live. Several motions go into its clips instead.
void giveMotion(MainWindow &window, const NodeId &character, const Result<scene::Scene> &take);

} // namespace marey::gui
