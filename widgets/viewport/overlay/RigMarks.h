#pragma once

#include "model/document/Workspace.h"
#include "widgets/viewport/overlay/Screen.h"

class QPainter;

namespace marey::viewport {

/// The limits of the selected joints, and dashed lines from the selected IK targets to their effectors and poles and
/// from constrained nodes to their targets.
void paintRigMarks(QPainter &painter, const Screen &screen, const document::Workspace &workspace);

} // namespace marey::viewport
