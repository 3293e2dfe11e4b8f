#pragma once

#include "model/document/Workspace.h"
#include "widgets/viewport/overlay/Screen.h"

namespace marey::viewport {

/// What shows at a point of the picture of the meshes that are ground, or else of the level plane through `level`.
std::optional<Vector3> groundUnder(const document::Workspace &workspace, const Screen &screen, const QPointF &point,
                                   const Vector3 &level = Vector3::Zero());

} // namespace marey::viewport
