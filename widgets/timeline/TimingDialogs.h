#pragma once

#include "model/document/Workspace.h"

#include <QWidget>

namespace marey::timeline {

/// Asks for the length in seconds, saying as it is typed how many keys would be deleted, and sets it.
void askForLength(document::Workspace &workspace, QWidget *parent);
void askForFps(document::Workspace &workspace, QWidget *parent);

} // namespace marey::timeline
