#pragma once

#include "model/scene/Catalog.h"

class QWidget;

namespace marey::gui {

/// Lists each plugin that was found, with what it brings or why it was rejected, and the folders that were searched.
void showPlugins(const scene::Catalog &catalog, QWidget *parent);
void showAbout(QWidget *parent);

} // namespace marey::gui
